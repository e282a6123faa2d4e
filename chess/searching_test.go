package chess_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pawnpost/chess"
)

func TestCapturesAndHashesInRandomGames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	keys, hashes := map[uint64]chess.Key{}, map[chess.Key]uint64{}
	promotions, enPassants := 0, 0
	for number := range 200 {
		p, err := chess.StartChess960(number)
		for ply := 0; err == nil && ply < 200 && !p.Outcome().Over(); ply++ {
			legal := p.LegalMoves()
			want := slices.DeleteFunc(slices.Clone(legal), func(m chess.Move) bool {
				return p.Captured(m) == chess.NoRole && m.Promotion() == chess.NoRole
			})
			got := p.AppendCaptures(nil)
			slices.Sort(want)
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("%s: got %v, want %v", p, got, want)
			}
			if slices.ContainsFunc(got, chess.Move.IsEnPassant) {
				enPassants++
			}
			if slices.ContainsFunc(got, func(m chess.Move) bool { return m.Promotion() != chess.NoRole }) {
				promotions++
			}
			if key, seen := keys[p.Hash()]; seen && key != p.Key() {
				t.Fatalf("%s shares its hash", p)
			}
			if hash, seen := hashes[p.Key()]; seen && hash != p.Hash() {
				t.Fatalf("%s has two hashes", p)
			}
			keys[p.Hash()], hashes[p.Key()] = p.Key(), p.Hash()
			p, err = p.Play(legal[random.IntN(len(legal))])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if promotions == 0 || enPassants == 0 {
		t.Errorf("the games offered %d promotions and %d en passant captures", promotions, enPassants)
	}
}
