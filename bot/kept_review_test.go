package bot

import (
	"testing"

	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
)

func TestAKeptReviewThatMarksAMateOnOneSearchIsMadeAfreshOnce(t *testing.T) {
	c := startedChat(t)
	for _, line := range []string{"in #chess", "Cy and Di start a game", "Cy and Di play: e4 e5", "Cy: /resign", "Cy presses Resign"} {
		c.do("%s", line)
	}
	key := storage.ReviewKeyOf(c.gameIn(c.here).Line)
	c.stop()
	store, err := bolt.Open(c.storePath)
	c.check(err)
	c.check(store.Commit(c.ctx, storage.Change{Reviews: []storage.Review{{Guild: c.guild, Key: key, Record: review.Record{
		Engine: "Hasty", Positions: []review.Evaluation{{Best: "e2e4"}, {Best: "c7c5"}, {Mate: 30, Best: "g1f3"}},
	}}}}))
	c.check(store.Close())
	c.start()
	c.do("Cy presses Review")
	c.stop()
	c.engine = fullQueue{c.engine}
	c.start()
	c.do("Di presses Review")
	c.wantSeen("Reviewed by Pawnpost engine", 2)
	c.wantSeen("1 blunder", 0)
}
