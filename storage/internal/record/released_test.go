package record_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/internal/record"
)

func rewriter[T any](encode func(T) ([]byte, error), decode func([]byte) (T, error)) func([]byte) ([]byte, error) {
	return func(body []byte) ([]byte, error) {
		loaded, err := decode(body)
		if err != nil {
			return nil, err
		}
		return encode(loaded)
	}
}

// leaves returns the values in some JSON by their paths.
func leaves(path string, body json.RawMessage) map[string]string {
	var parts map[string]json.RawMessage
	if items := []json.RawMessage(nil); json.Unmarshal(body, &items) == nil {
		parts = map[string]json.RawMessage{}
		for i, item := range items {
			parts[fmt.Sprint(i)] = item
		}
	} else if json.Unmarshal(body, &parts) != nil {
		return map[string]string{path: string(body)}
	}
	all := map[string]string{}
	for name, part := range parts {
		maps.Copy(all, leaves(path+"."+name, part))
	}
	return all
}

func TestReleasedBodiesLoseNothing(t *testing.T) {
	rewriters := map[string]func([]byte) ([]byte, error){
		"attempt":    rewriter(record.Attempts.Encode, record.Attempts.Decode),
		"challenge":  rewriter(record.Challenges.Encode, record.Challenges.Decode),
		"game":       rewriter(record.Games.Encode, record.Games.Decode),
		"member":     rewriter(record.Members.Encode, record.Members.Decode),
		"notice":     rewriter(record.Notices.Encode, record.Notices.Decode),
		"post":       rewriter(record.Posts.Encode, record.Posts.Decode),
		"puzzle":     rewriter(record.Puzzles.Encode, record.Puzzles.Decode),
		"review":     rewriter(record.Reviews.Encode, record.Reviews.Decode),
		"ruling":     rewriter(record.Rulings.Encode, record.Rulings.Decode),
		"server":     rewriter(record.Servers.Encode, record.Servers.Decode),
		"shard":      rewriter(record.Shards.Encode, record.Shards.Decode),
		"tournament": rewriter(record.Tournaments.Encode, record.Tournaments.Decode),
	}
	bodies, err := os.ReadFile("testdata/released-bodies.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(bodies)) {
		if strings.HasPrefix(line, "# ") {
			continue
		}
		kind, body, _ := strings.Cut(line, " ")
		rewritten, err := rewriters[kind]([]byte(body))
		if err != nil {
			t.Errorf("the release is broken: its %s cannot be read and saved: %v", kind, err)
			continue
		}
		then, now := leaves(kind, []byte(body)), leaves(kind, rewritten)
		for _, path := range slices.Sorted(maps.Keys(then)) {
			if then[path] != now[path] {
				t.Errorf("the release is broken: %s was stored as %s, and is saved again as %q", path, then[path], now[path])
			}
		}
	}
}

// Two names that changed places would come through a reading and saving unharmed.
func TestReleasedNamesKeepTheirMeanings(t *testing.T) {
	means(t, record.Rulings.Decode, "result", func(r storage.Ruling) chess.Result { return r.Result },
		map[string]chess.Result{"": chess.Undecided, "1-0": chess.WhiteWins, "0-1": chess.BlackWins, "1/2-1/2": chess.Draw})
	means(t, record.Notices.Decode, "side", func(n storage.Notice) chess.Color { return n.Side },
		map[string]chess.Color{"": chess.White, "black": chess.Black})
	means(t, record.Attempts.Decode, "hint", func(a storage.Attempt) puzzle.Hint { return a.Hint },
		map[string]puzzle.Hint{"": puzzle.NoHint, "piece": puzzle.PieceHint, "move": puzzle.MoveHint})
}

func means[Record any, Value comparable](t *testing.T, decode func([]byte) (Record, error), field string, read func(Record) Value, meanings map[string]Value) {
	t.Helper()
	for name, want := range meanings {
		if loaded, err := decode(fmt.Appendf(nil, "{%q:%q}", field, name)); err != nil || read(loaded) != want {
			t.Errorf("the release is broken: the stored %s %q meant %v, and now means %v (%v)", field, name, want, read(loaded), err)
		}
	}
}
