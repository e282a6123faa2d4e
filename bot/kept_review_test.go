package bot

import (
	"strings"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

func TestAKeptReviewThatMarksAMateOnOneSearchIsMadeAfreshOnce(t *testing.T) {
	c := startedChat(t)
	for _, line := range []string{"in #chess", "Cy and Di start a game", "Cy and Di play: e4 e5", "Cy: /resign", "Cy presses Resign"} {
		c.do("%s", line)
	}
	c.restartWithReview(storage.ReviewKeyOf(c.gameIn(c.here).Line), review.Record{
		Engine: "Hasty", Positions: []review.Evaluation{{Best: "e2e4"}, {Best: "c7c5"}, {Mate: 30, Best: "g1f3"}},
	}, c.engine)
	c.do("Cy presses Review")
	c.stop()
	c.engine = fullQueue{c.engine}
	c.start()
	c.do("Di presses Review")
	c.wantSeen("Reviewed by Pawnpost engine", 2)
	c.wantSeen("1 blunder", 0)
}

// A review of the first release has one move for the reply to an error, and may lack the puzzle of a mate in one.
func TestAReviewOfTheReleaseIsSteppedThroughWithoutAnEngine(t *testing.T) {
	c := startedChat(t)
	c.script(`
		Cy and Di start a game
		Cy and Di play: e4 e5 Bc4 Nc6 Qh5 Nf6 d3 Nxh5
		Cy: /resign
		Cy presses Resign`)
	c.restartWithReview(storage.ReviewKeyOf(c.gameIn(c.here).Line), review.Record{Engine: "Old", Positions: []review.Evaluation{
		{Best: "e2e4"}, {Best: "e7e5"}, {Best: "g1f3"}, {Best: "g8f6"}, {Best: "g1f3"},
		{Best: "g7g6 h5f3 g8f6", Finding: review.Upheld}, {Mate: 1, Best: "h5f7", Finding: review.Upheld},
		{Centipawns: 900, Best: "f6h5"}, {Centipawns: -900, Best: "g1f3"},
	}}, fullQueue{brokenEngine{c.engine}})
	c.sees("I've kept 1 puzzle", "Cy presses Review")
	c.sees("It misses mate in one. It leaves the queen on h5 to be taken.", "Cy presses Step through errors")
	c.sees("Last move: black knight f6 to h5", "Cy presses Best reply")
	c.sees("It allows mate in one.", "Cy presses Next error")
}

func (c *conversation) restartWithReview(key storage.ReviewKey, record review.Record, e Engine) {
	c.stop()
	store, err := bolt.Open(c.storePath)
	c.check(err)
	c.check(store.Commit(c.ctx, storage.Change{Reviews: []storage.Review{{Guild: c.guild, Key: key, Record: record}}}))
	c.check(store.Close())
	c.engine = e
	c.start()
}

func TestAReviewThatComesByDMShowsTheErrorsWithoutButtons(t *testing.T) {
	t.Parallel()
	inSlowWorld(t, standin.Options{}, func(c *conversation) {
		c.plod(20 * time.Minute)
		c.start()
		ann := c.member("Ann")
		file := standin.File{Name: "game.pgn", Data: []byte(`[Black "Ann"]` + "\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 *")}
		_, err := c.discord.Run(ann, c.channels["#chess"], standin.Call{Name: "review", Files: map[string]standin.File{"file": file}})
		c.check(err)
		time.Sleep(21 * time.Minute)
		direct := c.discord.Messages(ann, c.discord.DM(ann))
		if len(direct) != 1 || len(direct[0].Embeds) != 2 || len(direct[0].Files) != 3 {
			c.t.Fatalf("want the graph, her one error and the PGN, but the DM has %+v", direct)
		}
		if shown := direct[0].Embeds[1]; shown.Title != "Blunder: 3... Nf6??" || !strings.Contains(shown.Description, "Red arrow: **4. Qxf7#**") {
			c.t.Errorf("the error is shown as %+v", shown)
		}
	})
}
