package computer

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/chess/opening"
)

func mustPlay(t *testing.T, line chess.Line, m chess.Move) chess.Line {
	t.Helper()
	line, err := line.Play(m)
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func from(t *testing.T, fen string) chess.Line {
	t.Helper()
	p, err := chess.ParseFEN(fen, chess.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return chess.NewLine(p)
}

func playOut(t *testing.T, p Player, line chess.Line, plies int) chess.Line {
	t.Helper()
	for line.Len() < plies && !line.Outcome().Over() {
		choice, err := p.Move(t.Context(), line, Clock{})
		if err != nil {
			t.Fatal(err)
		}
		line = mustPlay(t, line, choice.Move)
	}
	return line
}

func TestOpeningsAreVariedSoundAndSeeded(t *testing.T) {
	names := map[string]bool{}
	for seed := range uint64(12) {
		player := Player{engine.BuiltIn{}, 2, seed}
		line := playOut(t, player, from(t, chess.StartFEN), 4)
		named, _ := opening.Of(line)
		names[named.Name] = true
		if first := line.Start().SAN(line.Moves()[0]); !strings.Contains(" e4 d4 c4 Nf3 Nc3 e3 d3 g3 ", " "+first+" ") {
			t.Errorf("seed %d opens with %s", seed, first)
		}
		if seed < 2 && !playOut(t, player, line, 20).Equal(playOut(t, player, line.Undo(4), 20)) {
			t.Errorf("seed %d gave two games", seed)
		}
	}
	if len(names) < 8 {
		t.Errorf("12 games had only the openings %v", names)
	}
}

func TestOnlyHighLevelsUseStockfish(t *testing.T) {
	path, err := engine.Find()
	if err != nil {
		t.Skip(err)
	}
	pool := engine.NewPool(engine.PoolOptions{Path: path})
	defer pool.Close()
	shuffled, _ := chess.StartChess960(0)
	// A search without a time limit waits for the process, however slowly it starts.
	if _, err := pool.Search(t.Context(), engine.Request{Line: chess.NewLine(shuffled), Limits: engine.Limits{Depth: 1}}); err != nil {
		t.Fatal(err)
	}
	for level := MinLevel; level <= 6; level++ {
		for _, start := range []chess.Position{chess.Start(), shuffled} {
			choice, err := Player{pool, level, 0}.Move(t.Context(), chess.NewLine(start), Clock{})
			if err != nil || !start.IsLegal(choice.Move) || strings.HasPrefix(choice.Engine, "Stockfish") != (level == 6) {
				t.Errorf("level %d in %s: %v, %v", level, start, choice, err)
			}
		}
	}
}

func TestLowLevelsMissThreatsMoreOften(t *testing.T) {
	// The bishop on g4 attacks the queen.
	line := from(t, "rn1qkb1r/ppp2ppp/3p1n2/4p3/2B1P1b1/2NP4/PPP2PPP/R1BQK1NR w KQkq - 0 5")
	lost := map[Level]int{}
	for _, level := range []Level{1, 3, 5} {
		for seed := range uint64(40) {
			after := playOut(t, Player{engine.BuiltIn{}, level, seed}, line, 1).Position()
			if board := after.Board(); !after.InCheck() && board.Attackers(board.Pieces(chess.White, chess.Queen).First(), chess.Black) != 0 {
				lost[level]++
			}
		}
	}
	if lost[1] <= lost[3] || lost[3] <= lost[5] || lost[1] > 30 {
		t.Errorf("of 40 queens, the levels left these to be taken: %v", lost)
	}
}

// timekeeper notes the time limit that it is given.
type timekeeper struct {
	engine.BuiltIn
	limit time.Duration
}

func (k *timekeeper) Search(ctx context.Context, request engine.Request) (engine.Analysis, error) {
	k.limit = request.Limits.Time
	return k.BuiltIn.Search(ctx, request)
}

func TestItMindsTheClock(t *testing.T) {
	for clock, want := range map[Clock]time.Duration{
		{}:                       time.Second,
		{Left: 72 * time.Hour}:   time.Second,
		{Left: 4 * time.Second}:  100 * time.Millisecond,
		{Left: -time.Second}:     time.Millisecond,
		{Increment: time.Second}: time.Millisecond,
		{Left: 8 * time.Second, Increment: time.Second}:        700 * time.Millisecond,
		{Left: 800 * time.Millisecond, Increment: time.Minute}: 100 * time.Millisecond,
	} {
		keeper := &timekeeper{}
		if _, err := (Player{keeper, 3, 0}).Move(t.Context(), from(t, chess.StartFEN), clock); err != nil || keeper.limit != want {
			t.Errorf("%+v: got %v, %v; want %v", clock, keeper.limit, err, want)
		}
	}
}

func TestHint(t *testing.T) {
	line := from(t, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
	if hint, err := Hint(t.Context(), engine.BuiltIn{}, line); err != nil || line.Position().SAN(hint.Move) != "Ra8#" || hint.Engine == "" {
		t.Errorf("got %v, %v", hint, err)
	}
}

func TestDrawOffers(t *testing.T) {
	for _, c := range []struct {
		fen  string
		side chess.Color
		want DrawAnswer
	}{
		{chess.StartFEN, chess.Black, DeclineEarly},
		{"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", chess.White, DeclineAhead},
		{"rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", chess.Black, Accept},
		{"r4rk1/ppp2ppp/8/8/8/8/PPP2PPP/R4RK1 w - - 0 40", chess.White, Accept},
		{"8/8/4k3/8/8/2B5/7p/4K3 b - - 0 1", chess.White, Accept},
	} {
		if got, err := AnswerDraw(t.Context(), engine.BuiltIn{}, from(t, c.fen), c.side); err != nil || got != c.want {
			t.Errorf("%s in %s: got %d, %v; want %d", c.side, c.fen, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, level := range []Level{0, 9, -1} {
		if _, err := (Player{engine.BuiltIn{}, level, 0}).Move(t.Context(), from(t, chess.StartFEN), Clock{}); err == nil || !strings.Contains(err.Error(), "from 1 to 8") {
			t.Errorf("level %d: %v", level, err)
		}
	}
	if _, err := (Player{engine.BuiltIn{}, 1, 0}).Move(t.Context(), from(t, "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1"), Clock{}); !errors.Is(err, engine.ErrNoMoves) {
		t.Errorf("after mate: %v", err)
	}
}
