package bot

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/rating"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (c *conversation) finishedInOrder() []storage.Game {
	games, err := c.store.Games(c.ctx, storage.GameQuery{Guild: c.guild, Finished: true})
	c.check(err)
	slices.Reverse(games)
	slices.SortStableFunc(games, func(a, b storage.Game) int { return a.Ended.Compare(b.Ended) })
	return games
}

// wantReplayedRatings compares the store, which every display reads, with a plain replay.
func (c *conversation) wantReplayedRatings() {
	c.t.Helper()
	type entry struct {
		pool   ratings.Pool
		member ids.Member
	}
	want := map[entry]storage.Standing{}
	for _, g := range c.finishedInOrder() {
		counts, pool := g.Terms.Rated && g.UnderWay() && g.Outcome.Result != chess.Undecided, ratings.PoolFor(g.Variant(), g.Terms.Control)
		if counts != g.Rated() {
			c.t.Fatalf("game %d is rated: %v", g.ID, g.Rated())
		} else if !counts {
			continue
		}
		before := [2]rating.Rating{g.Ratings[0].Before, g.Ratings[1].Before}
		for side, p := range g.Players {
			if p.ID != 0 {
				before[side] = want[entry{pool, p.ID}].Rating
			}
		}
		for side, p := range g.Players {
			s, score := want[entry{pool, p.ID}], ratings.ScoreOf(g.Outcome.Result, chess.Color(side))
			s.Rating = before[side].After(g.Ended, rating.Result{Opponent: before[1-side], Score: score})
			*map[rating.Score]*int{rating.Win: &s.Wins, rating.Draw: &s.Draws, rating.Loss: &s.Losses}[score]++
			if want[entry{pool, p.ID}] = s; g.Ratings[side] != (storage.RatingChange{Before: before[side], After: s.Rating}) {
				c.t.Fatalf("game %d has %+v, not %+v to %+v", g.ID, g.Ratings[side], before[side], s.Rating)
			}
		}
	}
	for name, id := range c.members {
		m, err := c.store.Member(c.ctx, c.guild, id)
		c.check(err)
		for _, pool := range [...]ratings.Pool{ratings.CorrespondencePool, ratings.LivePool, "crazyhouse", "kingofthehill"} {
			if got := pool.Standing(m); got != want[entry{pool, id}] {
				c.t.Fatalf("%s has %+v in %s, not %+v", name, got, pool, want[entry{pool, id}])
			}
		}
	}
}

func (c *conversation) playRated(winner, loser, options string) {
	c.do("in #chess")
	c.do("%s and %s start a game %s", winner, loser, options)
	c.do("%s wins their game", winner)
	c.do("in #chess")
}

func (c *conversation) overrule(g game.ID, ruling string) {
	c.do("Ida: /admin %s reason:test game:%d", ruling, g)
	c.do("Ida presses Confirm")
}

// failReplayCommits loses each of a replay's commits for which fails says so, as a crash would.
func (c *conversation) failReplayCommits(fails func() bool) {
	c.onCommit(func(change storage.Change, write func() error) error {
		roles := !slices.ContainsFunc(change.Notices, func(n storage.Notice) bool { return n.Role == 0 })
		if change.Receipt == 0 && len(change.Games)+len(change.Members) > 0 && len(change.DropNotices) == 0 && roles && fails() {
			return errors.New("the power is off")
		}
		return write()
	})
}

func TestRatingsAreThoseOfAPlainReplay(t *testing.T) {
	skipIfShort(t)
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			c := startedChat(t)
			lots, players := rand.New(rand.NewPCG(seed, 14)), []string{"Cy", "Di", "Ed", "Flo"}
			terms := []string{"", "", "time:5+3", "rated:False", "variant:crazyhouse", "variant:crazyhouse time:5+3", "variant:kingofthehill"}
			var stuck atomic.Bool
			c.failReplayCommits(stuck.Load)
			c.playRated("Cy", "Di", "")
			for range 30 {
				c.do("wait %s", [...]string{"5s", "1m", "1h"}[lots.IntN(3)])
				at := lots.Perm(len(players))
				switch lot := lots.IntN(12); {
				case lot < 6:
					c.playRated(players[at[0]], players[at[1]], terms[lots.IntN(len(terms))])
				case lot < 10:
					games := c.finishedInOrder()
					g, rulings := games[lots.IntN(len(games))], map[chess.Result]string{
						chess.Undecided: "void", chess.WhiteWins: "result winner:white", chess.BlackWins: "result winner:black", chess.Draw: "result winner:draw",
					}
					others := slices.DeleteFunc([]chess.Result{chess.Undecided, chess.WhiteWins, chess.BlackWins, chess.Draw}, func(r chess.Result) bool { return r == g.Result() })
					// A replay that is stuck is overtaken by the games, rulings and erasures that follow.
					stuck.Store(lots.IntN(2) == 0)
					c.overrule(g.ID, rulings[others[lots.IntN(3)]])
				case lot == 10:
					c.do("%s: /forget", players[at[0]])
					c.do("%s presses Erase my data", players[at[0]])
				default:
					c.do("wait 40d")
				}
				if !stuck.Load() {
					c.do("wait 1m")
					c.wantReplayedRatings()
				}
			}
			c.do("the bot stops")
			stuck.Store(false)
			c.do("the bot starts")
			c.wantReplayedRatings()
		})
	}
}

func TestEveryDisplayFollowsARulingAndItsReversal(t *testing.T) {
	c := startedChat(t)
	c.do("the bot may manage roles")
	c.do("Ida: /admin roles role:@&Experts min_rating:1800")
	c.playRated("Cy", "Di", "")
	c.playRated("Cy", "Ed", "")
	displays := func() string {
		c.do("wait 1m")
		c.out.Reset()
		for _, line := range []string{"Cy: /profile", "Cy: /leaderboard", "the roles of Cy"} {
			c.do("%s", line)
		}
		return c.out.String()
	}
	first, before := c.finishedInOrder()[0], displays()
	c.wantSeen("Cy: Experts", 1)

	c.overrule(first.ID, "void")
	displays()
	c.do("Cy: /history")
	c.wantSeen("**1741?** after 1 game", 1)
	c.wantSeen("**1741?** Cy", 1)
	c.wantSeen("+241", 1)
	c.wantSeen(`[WhiteElo "1500"]`, 1)
	c.wantSeen(`[WhiteElo "1741"]`, 0)
	c.wantSeen("Cy: Experts", 0)
	c.wantReplayedRatings()

	c.overrule(first.ID, "result winner:white")
	if after := displays(); after != before {
		t.Errorf("the restored result shows\n%s\nnot\n%s", after, before)
	}
}

func TestAnArbiterWhoHasLostTheRightCannotConfirm(t *testing.T) {
	c := startedChat(t)
	c.playRated("Cy", "Di", "")
	c.do("Ida: /admin void reason:test game:%d", c.finishedInOrder()[0].ID)
	c.discord.Join(c.guild, c.member("Ida"), standin.Membership{})
	c.do("Ida presses Confirm")
	c.wantSeen("That is for the server's arbiters and admins", 1)
	if !c.finishedInOrder()[0].Rated() {
		t.Error("the game was voided")
	}
}

// seedMisratedGames copies a game into a long history in which only the first is rated rightly.
func (c *conversation) seedMisratedGames(count int) {
	c.playRated("Cy", "Di", "")
	var change storage.Change
	for i, g := 0, c.finishedInOrder()[0]; i < count; i++ {
		g.ID, g.Version, g.Home.Channel, g.Ended = g.ID+1, 0, 0, g.Ended.Add(time.Second)
		g.Outcome = chess.Outcome{Result: [...]chess.Result{chess.WhiteWins, chess.BlackWins, chess.Draw}[i%3], Ending: game.Ruled}
		change.Games = append(change.Games, g)
	}
	c.check(c.store.Commit(c.ctx, change))
	c.do("wait 1h")
}

func TestAReplayTakesShortStepsAndSurvivesACrashAfterEach(t *testing.T) {
	c := startedChat(t)
	c.seedMisratedGames(160)
	var allowed atomic.Int32
	c.failReplayCommits(func() bool { return allowed.Add(-1) < 0 })
	c.overrule(c.finishedInOrder()[0].ID, "void")
	for range 5 {
		before := c.finishedInOrder()
		c.do("the bot stops")
		allowed.Store(1)
		c.do("the bot starts")
		changed := 0
		for i, g := range c.finishedInOrder() {
			if g.Version != before[i].Version {
				changed++
			}
		}
		if changed > 50 {
			t.Errorf("one step changed %d games", changed)
		}
	}
	c.wantReplayedRatings()
}

func TestAGameEndsAndAnotherIsRuledOnBetweenTheStepsOfAReplay(t *testing.T) {
	for name, target := range map[string]int{"a game in progress": -1, "a finished game": 100} {
		t.Run(name, func(t *testing.T) {
			c := startedChat(t)
			c.seedMisratedGames(120)
			c.do("Cy and Ed start a game")
			c.do("Cy and Ed play: e4 e5")
			g, finished := c.onlyGameOf("Cy"), c.finishedInOrder()
			if target >= 0 {
				g = finished[target]
			}
			var done atomic.Bool
			request := host.Request{Guild: c.guild, Member: c.member("Ida"), Event: ids.EventAt(c.clock.Now().Add(time.Second))}
			c.onCommit(func(change storage.Change, write func() error) error {
				if len(change.Games) > 1 && done.CompareAndSwap(false, true) {
					shard := c.shards()[0]
					if err := shard.Host.EditGame(c.ctx, c.guild, g.ID, request.Event, func(tx *host.Tx, g storage.Game) error {
						next, notices, err := g.Rule(chess.BlackWins, shard.When(request))
						tx.Advance(g, next, notices)
						return err
					}); err != nil {
						t.Error(err)
					}
				}
				return write()
			})
			c.overrule(finished[0].ID, "void")
			if !done.Load() {
				t.Fatal("no replay was interrupted")
			}
			c.wantReplayedRatings()
		})
	}
}

func TestRatingsThatTheReleaseLeftAfterARulingAreRepaired(t *testing.T) {
	c := startedChat(t)
	c.seedMisratedGames(5)
	s, err := c.store.Server(c.ctx, c.guild)
	c.check(err)
	s.Tenure = storage.Tenure{}
	ruling := storage.Ruling{ID: 1, Guild: c.guild, Kind: storage.ResultSet, Game: c.finishedInOrder()[1].ID, Result: chess.WhiteWins}
	c.check(c.store.Commit(c.ctx, storage.Change{Servers: []storage.Server{s}, Rulings: []storage.Ruling{ruling}}))
	c.do("the bot restarts")
	c.wantReplayedRatings()
}

func TestAForgottenOpponentKeepsTheRatingThatTheyPlayedWith(t *testing.T) {
	c := startedChat(t)
	c.playRated("Di", "Ed", "")
	c.playRated("Cy", "Di", "")
	before := c.finishedInOrder()[1]
	c.overrule(before.ID, "void")
	c.do("Di: /forget")
	c.do("Di presses Erase my data")
	c.overrule(before.ID, "result winner:white")
	c.wantReplayedRatings()
	m, err := c.store.Member(c.ctx, c.guild, c.member("Di"))
	if after := c.finishedInOrder()[1]; err != nil || m.Version != 0 || after.Ratings != before.Ratings {
		t.Errorf("the ratings are %+v, not %+v; Di is %+v, %v", after.Ratings, before.Ratings, m, err)
	}
}

func TestAResultThatIsSavedLateIsRatedInItsPlace(t *testing.T) {
	c := startedChat(t)
	c.do("in #chess")
	c.do("Cy and Di start a game")
	c.do("Cy and Di play: f3 e5 g4")
	late := c.here
	c.do("in #chess")
	c.do("Cy and Ed start a game")
	c.do("Cy and Ed play: e4 e5")
	c.do("wait 1m")
	resigned := ids.EventAt(c.clock.Now())
	c.do("wait 1m")
	c.do("Ida: /admin result winner:white reason:test")
	request := host.Request{Guild: c.guild, Member: c.member("Cy"), Event: resigned}
	_, err := c.shards()[0].Host.Act(c.ctx, request, host.Board{Game: c.gameIn(late).ID}, game.Game.Resign)
	c.check(err)
	c.settle()
	c.wantReplayedRatings()
}
