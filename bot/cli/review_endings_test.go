package cli

import "testing"

func TestReviewFindsNoErrorInALostEnding(t *testing.T) {
	pawnpost(t, "review", "../testdata/reports/review-lost-ending.pgn").
		prints("White: accuracy 100%, inaccuracies 0, mistakes 0, blunders 0").
		prints("Black: accuracy 100%, inaccuracies 0, mistakes 0, blunders 0").
		prints("10. Qe2: missed mate in one with Q")
}
