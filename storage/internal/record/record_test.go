package record_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/vote"
	"pawnpost/storage"
	"pawnpost/storage/internal/record"
	"pawnpost/storage/internal/sample"
)

const castlingFEN = "r3k2r/1P6/8/8/3p4/8/4P3/R3K2R w KQkq - 3 20"

func position(t *testing.T, fen string, variant chess.Variant) chess.Position {
	t.Helper()
	p, err := chess.ParseFEN(fen, variant)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func line(t *testing.T, start chess.Position, moves string) chess.Line {
	t.Helper()
	l := chess.NewLine(start)
	for _, move := range sample.Moves(start, strings.Fields(moves)...) {
		var err error
		if l, err = l.Play(move); err != nil {
			t.Fatal(err)
		}
	}
	return l
}

// filler gives every field a value of its own. Flags and colours have too few
// values for that, so only the one numbered raised is set, or all if that is 0.
type filler struct {
	t             *testing.T
	next          uint64
	flags, raised int
}

func (f *filler) flag() bool {
	f.flags++
	return f.raised == 0 || f.raised == f.flags
}

func (f *filler) fill(v reflect.Value) {
	f.next++
	start := position(f.t, castlingFEN, chess.Chess960)
	switch field := v.Addr().Interface().(type) {
	case *time.Time:
		*field = sample.At(time.Duration(f.next) * time.Hour).In(time.FixedZone("east", 19800))
	case *chess.Position:
		*field = start
	case *chess.Line:
		*field = line(f.t, start, "e2e4 d4e3 e1h1")
	case *chess.Move:
		*field = sample.Moves(start, "e2e4", "d4e3", "b7a8n")[2]
	case *game.Plan:
		f.fillByKind(v)
		field.Ply, field.Moves = 2, field.Moves[:1]
	case *puzzle.Puzzle:
		*field = sample.Puzzle("every-field", 1234, "fork", "pin").Puzzle
		field.Title, field.Prompt, field.Comments = "Zoë's", "Win", []puzzle.Comment{{After: field.Solution[:1], Text: "Well seen"}}
		field.Estimated, field.Alternatives = f.flag(), sample.Moves(field.Position(), "d2d4")
		field.Variations = [][]chess.Move{sample.Moves(field.Position(), "b1c3", "g7g5", "d1h5"), sample.Moves(field.Position(), "a2a3")}
	case *vote.Choice:
		*field = vote.Choice{Action: vote.Play, Move: sample.Moves(start, "e2e4", "d4e3", "e1h1", "a8a1")[3]}
	case *storage.RecordKind:
		*field = "note"
	case *[]byte:
		*field = []byte(`{"text":"♞"}`)
	case *puzzle.Hint:
		*field = puzzle.MoveHint
	case *chess.Result:
		*field = chess.BlackWins
	case *chess.Variant:
		*field = chess.Atomic
	case *chess.Color:
		if f.flag() {
			*field = chess.Black
		}
	default:
		f.fillByKind(v)
	}
}

func (f *filler) fillByKind(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(f.flag())
	case kind == reflect.String:
		v.SetString(fmt.Sprintf("<♞ \"text\"\x00\n%d>", f.next))
	case v.CanFloat():
		v.SetFloat(float64(f.next) / 7)
	case v.CanInt():
		v.SetInt(1<<62 | int64(f.next))
	case v.CanUint():
		v.SetUint(1<<63 | f.next)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	default:
		f.t.Fatalf("teach filler to make a %v", v.Type())
	}
}

func roundTrip[T any](t *testing.T, want T, encode func(T) ([]byte, error), decode func([]byte) (T, error)) string {
	t.Helper()
	data, err := encode(want)
	if err != nil {
		t.Fatal(err)
	}
	got, err := decode(data)
	if err != nil {
		t.Fatal(err)
	}
	sample.Same(t, got, want)
	return string(data)
}

func everyField[T any](encode func(T) ([]byte, error), decode func([]byte) (T, error)) func(*testing.T) {
	return func(t *testing.T) {
		for raised, flags := 0, 0; raised <= flags; raised++ {
			var full T
			f := filler{t: t, raised: raised}
			f.fill(reflect.ValueOf(&full).Elem())
			flags = f.flags
			roundTrip(t, full, encode, decode)
		}
	}
}

// A field that is added to a record and not to its encoding fails here.
func TestEveryFieldIsStored(t *testing.T) {
	t.Run("game", everyField(record.Games.Encode, record.Games.Decode))
	t.Run("challenge", everyField(record.Challenges.Encode, record.Challenges.Decode))
	t.Run("member", everyField(record.Members.Encode, record.Members.Decode))
	t.Run("shard", everyField(record.Shards.Encode, record.Shards.Decode))
	t.Run("notice", everyField(record.Notices.Encode, record.Notices.Decode))
	t.Run("server", everyField(record.Servers.Encode, record.Servers.Decode))
	t.Run("puzzle", everyField(record.Puzzles.Encode, record.Puzzles.Decode))
	t.Run("attempt", everyField(record.Attempts.Encode, record.Attempts.Decode))
	t.Run("tournament", everyField(record.Tournaments.Encode, record.Tournaments.Decode))
	t.Run("ruling", everyField(record.Rulings.Encode, record.Rulings.Decode))
	t.Run("review", everyField(record.Reviews.Encode, record.Reviews.Decode))
	t.Run("record", everyField(record.Records.Encode, record.Records.Decode))
	t.Run("post", everyField(record.Posts.Encode, record.Posts.Decode))
}

func TestZeroValuesAreLeftOut(t *testing.T) {
	sample.Same(t, []string{
		roundTrip(t, storage.Game{Game: game.Game{Line: chess.NewLine(chess.Start())}}, record.Games.Encode, record.Games.Decode),
		roundTrip(t, storage.Challenge{Challenge: game.Challenge{Start: chess.Start()}}, record.Challenges.Encode, record.Challenges.Decode),
		roundTrip(t, storage.Member{}, record.Members.Encode, record.Members.Decode),
		roundTrip(t, storage.Shard{}, record.Shards.Encode, record.Shards.Decode),
		roundTrip(t, storage.Notice{}, record.Notices.Encode, record.Notices.Decode),
	}, []string{"{}", "{}", "{}", "{}", "{}"})
}

func TestMovesAreStoredAsUCI(t *testing.T) {
	for variant, want := range map[chess.Variant]string{
		chess.Standard: `{"start":{"fen":"` + castlingFEN + `"},"moves":"e2e4 d4e3 e1g1 e8e7 b7a8n"}`,
		chess.Chess960: `{"start":{"variant":"chess960","fen":"` + castlingFEN + `"},"moves":"e2e4 d4e3 e1h1 e8e7 b7a8n"}`,
	} {
		g := storage.Game{Game: game.Game{Line: line(t, position(t, castlingFEN, variant), "e2e4 d4e3 e1h1 e8e7 b7a8n")}}
		sample.Same(t, roundTrip(t, g, record.Games.Encode, record.Games.Decode), want)
	}
}

func TestEveryChess960StartIsKept(t *testing.T) {
	for number := range chess.Chess960Starts {
		start, err := chess.StartChess960(number)
		if err != nil {
			t.Fatal(err)
		}
		roundTrip(t, storage.Challenge{Challenge: game.Challenge{Start: start}}, record.Challenges.Encode, record.Challenges.Decode)
	}
}

func wantCause(t *testing.T, err error, cause string) {
	t.Helper()
	if cause == "" && err != nil || cause != "" && (err == nil || !strings.Contains(err.Error(), cause)) {
		t.Errorf("got error %v, want %q", err, cause)
	}
}

func TestWhatCouldNotBeReadIsNotWritten(t *testing.T) {
	for cause, spoil := range map[string]func(*storage.Game){
		"no starting position": func(g *storage.Game) { g.Line = chess.Line{} },
		"null move":            func(g *storage.Game) { g.Line, _ = g.Line.Pass() },
		"starts at ply 9 of 1": func(g *storage.Game) { g.Plans[0] = []game.Plan{{Ply: 9}} },
		"illegal move":         func(g *storage.Game) { g.Plans[0] = []game.Plan{{Ply: 1, Moves: g.Line.Moves()}} },
		"not a chess.Color":    func(g *storage.Game) { g.EndedBy = 2 },
		"year":                 func(g *storage.Game) { g.Due = sample.At(0).AddDate(9000, 0, 0) },
	} {
		g := sample.Game(1, 2, 3, "e2e4")
		spoil(&g)
		_, err := record.Games.Encode(g)
		wantCause(t, err, cause)
	}
}

func TestBadDataNamesItsCause(t *testing.T) {
	for data, cause := range map[string]string{
		`{"moves":`:                           "unexpected end",
		`{"moves":"e2e4 e2e4"}`:               "ply 2: illegal move",
		`{"start":{"fen":"8/8"}}`:             "invalid FEN",
		`{"start":{"variant":"bughouse"}}`:    `"bughouse"`,
		`{"result":"2-0"}`:                    `"2-0"`,
		`{"white":{"plans":[{"ply":-1}]}}`:    "ply -1",
		`{"black":{"plans":[{"moves":"x"}]}}`: "malformed move",
	} {
		_, err := record.Games.Decode([]byte(data))
		wantCause(t, err, cause)
	}
}

func TestVerifyGame(t *testing.T) {
	const mate, shuffle = "f2f3 e7e5 g2g4 d8h4", "g1f3 g8f6 f3g1 f6g8 "
	for _, c := range []struct {
		moves  string
		result chess.Result
		ending chess.Ending
		cause  string
	}{
		{"e2e4", chess.Undecided, "", ""},
		{"e2e4", chess.WhiteWins, "", "the rules say in progress"},
		{mate, chess.BlackWins, chess.Checkmate, ""},
		{mate, chess.WhiteWins, chess.Checkmate, "the rules say 0-1"},
		{mate, chess.Undecided, "", "recorded as in progress"},
		{"e2e4", chess.WhiteWins, chess.Checkmate, "do not allow"},
		{"e2e4", chess.BlackWins, game.Resignation, ""},
		{"e2e4", chess.WhiteWins, game.Resignation, "the rules say 0-1"},
		{"e2e4", chess.WhiteWins, game.Timeout, ""},
		{"e2e4", chess.BlackWins, game.Timeout, "the rules say 1-0"},
		{"e2e4", chess.Draw, game.TimeoutWithoutMaterial, "do not allow"},
		{"e2e4", chess.Draw, game.Agreement, ""},
		{"e2e4", chess.Undecided, game.Aborted, ""},
		{mate, chess.Draw, game.Ruled, ""},
		{mate, chess.Undecided, game.Ruled, "do not allow"},
		{mate, chess.Undecided, game.Voided, ""},
		{mate, chess.BlackWins, game.Voided, "the rules say *"},
		{shuffle, chess.Draw, chess.ThreefoldRepetition, "do not allow"},
		{shuffle + shuffle, chess.Draw, chess.ThreefoldRepetition, ""},
		{strings.Repeat(shuffle, 4) + "e2e4", chess.Undecided, "", "goes on after fivefold_repetition at ply 16"},
	} {
		g := game.Game{Line: line(t, chess.Start(), c.moves), Outcome: chess.Outcome{Result: c.result, Ending: c.ending}}
		wantCause(t, record.VerifyGame(g), c.cause)
	}
}
