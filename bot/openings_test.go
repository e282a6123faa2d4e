package bot

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"pawnpost/bot/internal/feature/openings"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/storage"
	"pawnpost/storage/postgres/pgtest"
)

// archive makes up games for the server Club.
type archive struct {
	*conversation
	lots *rand.Rand
	made game.ID
	// leftOut has those that must never be counted.
	leftOut map[game.ID]bool
}

func newArchive(c *conversation, seed uint64) *archive {
	return &archive{conversation: c, lots: rand.New(rand.NewPCG(seed, 16)), leftOut: map[game.ID]bool{}}
}

var (
	anyResult = []chess.Result{chess.WhiteWins, chess.Draw, chess.BlackWins, chess.Undecided}
	// firstMoves transpose to each other, repeat positions, or leave the book and come back.
	firstMoves = []string{
		"", "", "e4 e5", "e4 e5 Nf3 Nc6", "Nf3 Nc6 e4 e5", "d4 Nf6 c4 e6", "c4 e6 d4 Nf6", "Nf3 Nf6 Ng1 Ng8", "e4 e5 Nf3 Nc6 Ng1 Nb8", "e3 e6 e4 e5",
	}
)

// game returns one in progress, which mostly keeps to the book. IDs are in no order, as games do not end in that of their starts.
func (a *archive) game() storage.Game {
	a.made++
	id, start, black := game.ID(a.lots.Uint32())<<20|a.made, chess.Start(), game.Player{ID: a.member("Bo"), Name: "Bo"}
	first, lot := strings.Fields(firstMoves[a.lots.IntN(len(firstMoves))]), a.lots.IntN(20)
	var err error
	switch a.leftOut[id] = lot < 5; lot {
	case 0:
		start, err = chess.StartChess960(518)
	case 1:
		first = nil
		start, err = chess.ParseFEN("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", chess.Standard)
	case 2:
		black.ID = game.Computer
	case 3:
		first = []string{"e4"}
	}
	a.check(err)
	g, _ := game.New(id, game.Player{ID: a.member("Ann"), Name: "Ann"}, black, start, game.Terms{}, game.Now{At: worldStart})
	for _, text := range first {
		m, err := g.Position().ParseSAN(text)
		a.check(err)
		g.Line, err = g.Line.Play(m)
		a.check(err)
	}
	for plies := g.Line.Len() + 2 + a.lots.IntN(10); lot != 3 && g.Line.Len() < plies; {
		moves := g.Position().LegalMoves()
		if inBook := slices.DeleteFunc(slices.Clone(moves), func(m chess.Move) bool { return !staysInBook(g.Position(), m) }); len(inBook) > 0 {
			moves = inBook
		}
		next, err := g.Line.Play(moves[a.lots.IntN(len(moves))])
		if a.check(err); next.Outcome().Over() {
			break
		}
		g.Line = next
	}
	if lot == 4 {
		g.Given = 1
	}
	return storage.Game{Game: g, Guild: a.guild, Home: storage.Home{Parent: a.channels["#chess"], Channel: a.channels["#chess"]}}
}

func staysInBook(p chess.Position, m chess.Move) bool {
	next, err := p.Play(m)
	return err == nil && opening.InBook(p) && opening.InBook(next)
}

// inherit stores finished games that nothing has counted, as the first release did. The bot
// finds them when the server next arrives.
func (a *archive) inherit(games int) {
	a.start()
	a.onCommit(nil)
	var change storage.Change
	for i := range games {
		g := a.game()
		var err error
		g.Game, _, err = g.Rule(anyResult[a.lots.IntN(len(anyResult))], game.Now{At: worldStart})
		a.check(err)
		if change.Games = append(change.Games, g); len(change.Games) == 1000 || i == games-1 {
			a.check(a.store.Commit(a.ctx, change))
			change.Games = nil
		}
	}
}

func (a *archive) finished() []storage.Game {
	games, err := a.store.Games(a.ctx, storage.GameQuery{Guild: a.guild, Finished: true})
	a.check(err)
	return games
}

func (a *archive) host() *host.Host {
	for _, shard := range a.shards() {
		if shard.Share.Has(a.guild) {
			return shard.Host
		}
	}
	panic("no shard has the server")
}

// rule gives some games a result in one transaction, whether they are stored yet or not.
func (a *archive) rule(result chess.Result, games ...storage.Game) error {
	return a.host().Transact(a.ctx, 0, func(tx *host.Tx) error {
		for _, g := range games {
			if stored, err := a.store.Game(a.ctx, g.ID); err == nil {
				g = stored
			}
			if next, _, err := g.Rule(result, game.Now{At: tx.Now}); err == nil {
				tx.Advance(g, next, nil)
			}
		}
		return nil
	})
}

// backfill waits until a batch of old games changes nothing more.
func (a *archive) backfill() {
	for before := storage.Version(0); ; {
		a.wait(time.Minute)
		at, err := a.store.Record(a.ctx, a.guild, "opening_backfill", "progress")
		if a.check(err); at.Version == before {
			return
		}
		before = at.Version
	}
}

// wantRecount compares the look-up with a plain count, in every position of every game.
func (a *archive) wantRecount() {
	a.t.Helper()
	positions, want := map[chess.Key]chess.Position{}, map[chess.Key]map[chess.Move]openings.Results{}
	for _, g := range a.finished() {
		var counted []chess.Key
		for p, m := range g.Line.Steps() {
			if p.Variant() == chess.Standard && want[p.Key()] == nil {
				positions[p.Key()], want[p.Key()] = p, map[chess.Move]openings.Results{}
			}
			if a.leftOut[g.ID] || g.Outcome.Result == chess.Undecided || !staysInBook(p, m) || slices.Contains(counted, p.Key()) {
				continue
			}
			r := want[p.Key()][m]
			*map[chess.Result]*int{chess.WhiteWins: &r.WhiteWins, chess.Draw: &r.Draws, chess.BlackWins: &r.BlackWins}[g.Outcome.Result]++
			want[p.Key()][m], counted = r, append(counted, p.Key())
		}
	}
	if len(want[chess.Start().Key()]) == 0 {
		a.t.Fatal("no game counts")
	}
	for key, p := range positions {
		moves, err := openings.From(a.ctx, a.store, a.guild, p)
		a.check(err)
		got := map[chess.Move]openings.Results{}
		for i, m := range moves {
			if m.Games() > 0 {
				got[m.Move] = m.Results
			}
			if i > 0 && m.Games() > moves[i-1].Games() {
				a.t.Fatalf("in %v, %v is behind a move with fewer games", p, m.Move)
			}
		}
		if diff := cmp.Diff(want[key], got); diff != "" {
			a.t.Fatalf("the tally of %v differs (-recount +stored):\n%s", p, diff)
		}
	}
}

func savesKind(change storage.Change, kind storage.RecordKind) bool {
	return slices.ContainsFunc(change.Records, func(r storage.Record) bool { return r.Kind == kind })
}

func TestOpeningTalliesAreThoseOfARecount(t *testing.T) {
	skipIfShort(t)
	for seed, store := range []string{"file", "file", "file", "postgres"} {
		t.Run(fmt.Sprint(store, " seed ", seed), func(t *testing.T) {
			t.Parallel()
			var database string
			if store == "postgres" {
				database = pgtest.Start(t).NewDatabase()
			}
			a := newArchive(newChat(t, true), uint64(seed))
			a.postgres = database
			a.inherit(200)
			// The counting loses its next few commits, or the word that they were made, as in a crash.
			var lost, unconfirmed atomic.Int32
			a.onCommit(func(change storage.Change, write func() error) error {
				switch counting := len(change.Records) > 0; {
				case counting && lost.Add(-1) >= 0:
					return errors.New("the power is off")
				case counting && unconfirmed.Add(-1) >= 0:
					return errors.Join(write(), storage.ErrInDoubt)
				default:
					return write()
				}
			})
			a.do("the bot restarts")
			for range 30 {
				// All of this happens at once: perhaps a batch of old games, rulings, and a round's endings.
				steps, old := [][]storage.Game{{a.game(), a.game(), a.game()}}, a.finished()
				for range a.lots.IntN(4) {
					steps = append(steps, []storage.Game{a.game()}, []storage.Game{old[a.lots.IntN(len(old))]})
				}
				lost.Store(a.lots.Int32N(6) - 3)
				unconfirmed.Store(a.lots.Int32N(6) - 3)
				var all sync.WaitGroup
				for _, games := range steps {
					result := anyResult[a.lots.IntN(len(anyResult))]
					all.Go(func() {
						if err := a.rule(result, games...); err != nil {
							t.Error(err)
						}
					})
				}
				a.clock.Advance([]time.Duration{0, time.Second, time.Minute}[a.lots.IntN(3)])
				all.Wait()
				if a.settle(); a.lots.IntN(6) == 0 {
					a.do("the bot restarts")
				}
			}
			lost.Store(0)
			unconfirmed.Store(0)
			a.do("the bot restarts")
			a.backfill()
			a.wantRecount()
			a.do("no work is left")
		})
	}
}

// beforeFirstBatch acts when the bot has read a batch of old games and not saved it yet.
func (a *archive) beforeFirstBatch(act func()) {
	var once sync.Once
	reached, resume := make(chan struct{}), make(chan struct{})
	a.onCommit(func(change storage.Change, write func() error) error {
		if savesKind(change, "opening_backfill") {
			once.Do(func() { close(reached) })
			<-resume
		}
		return write()
	})
	a.discord.SetUnavailable(a.guild, true)
	a.discord.SetUnavailable(a.guild, false)
	<-reached
	act()
	close(resume)
	a.settle()
}

func TestARulingOvertakesABatchOfOldGames(t *testing.T) {
	t.Parallel()
	a := newArchive(newChat(t, true), 1)
	a.inherit(10)
	games := a.finished()
	voided := games[slices.IndexFunc(games, func(g storage.Game) bool { return !a.leftOut[g.ID] && g.Outcome.Result != chess.Undecided })]
	a.beforeFirstBatch(func() {
		counted := make(chan struct{})
		a.onCommit(func(change storage.Change, write func() error) error {
			if len(change.DropNotices) > 0 && change.DropNotices[0].Kind == "count_opening" {
				defer close(counted)
			}
			return write()
		})
		a.check(a.rule(chess.Undecided, voided))
		<-counted
	})
	a.wantRecount()
}

func TestNoTallyOutlastsAnErasureThatOvertakesIt(t *testing.T) {
	t.Parallel()
	a := newArchive(newChat(t, true), 1)
	a.inherit(50)
	// The bot is still in the server, and so makes its record anew. That must not reach the old one's version.
	for range 10 {
		server, err := a.store.Server(a.ctx, a.guild)
		a.check(errors.Join(err, a.store.Commit(a.ctx, storage.Change{Servers: []storage.Server{server}})))
	}
	a.beforeFirstBatch(func() {
		for stored := true; stored; {
			a.check(a.store.Commit(a.ctx, storage.Change{EraseServer: a.guild}))
			guilds, err := a.store.Guilds(a.ctx, storage.Share{})
			a.check(err)
			stored = slices.Contains(guilds, a.guild)
		}
	})
	a.backfill()
	for _, kind := range []storage.RecordKind{"opening_tally", "opening_entry", "opening_backfill"} {
		if left, err := a.store.Records(a.ctx, storage.RecordQuery{Guild: a.guild, Kind: kind}); err != nil || len(left) > 0 {
			t.Errorf("the server still has %d of %s: %v", len(left), kind, err)
		}
	}
}

func TestOldGamesAreCountedInSmallBatchesWithRests(t *testing.T) {
	t.Parallel()
	a := newArchive(newChat(t, true), 1)
	a.inherit(100)
	counted := func() int {
		entries, err := a.store.Records(a.ctx, storage.RecordQuery{Guild: a.guild, Kind: "opening_entry"})
		a.check(err)
		return len(entries)
	}
	for _, step := range []string{"the bot restarts", "wait 1s", "the bot restarts", "wait 1s"} {
		before := counted()
		if a.do("%s", step); counted() <= before || counted() > before+20 {
			t.Fatalf("%q took the count from %d games to %d", step, before, counted())
		}
	}
	a.backfill()
	a.wantRecount()
}

func TestAGamesLastCommitLeavesTheTalliesAlone(t *testing.T) {
	t.Parallel()
	a := newArchive(newChat(t, true), 1)
	a.start()
	a.onCommit(func(change storage.Change, write func() error) error {
		if len(change.Games) > 0 && (savesKind(change, "opening_tally") || savesKind(change, "opening_entry")) {
			t.Error("a game is saved together with a tally")
		}
		return write()
	})
	want := func(line string, results openings.Results) {
		t.Helper()
		moves, err := openings.From(a.ctx, a.store, a.guild, chess.Start())
		if a.check(err); chess.Start().SAN(moves[0].Move) != line || moves[0].Results != results {
			t.Errorf("the list begins with %+v, want %s with %+v", moves[0], line, results)
		}
	}
	a.script(`
		Ann and Bo start a game
		Ann and Bo play: f3 e5 g4 Qh4`)
	want("f3", openings.Results{BlackWins: 1})
	mated := a.finished()[0].ID
	a.overrule(mated, "result winner:draw")
	want("f3", openings.Results{Draws: 1})
	a.script(`
		Ann: /forget
		Ann presses Erase my data`)
	want("f3", openings.Results{Draws: 1})
	a.overrule(mated, "void")
	want("e4", openings.Results{})
	if tallies, err := a.store.Records(a.ctx, storage.RecordQuery{Guild: a.guild, Kind: "opening_tally"}); err != nil || len(tallies) > 0 {
		t.Errorf("%d tallies are left: %v", len(tallies), err)
	}
}
