package analysis

import (
	"context"
	"fmt"
	"strings"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The limits of one sheet.
const (
	maxVariations = 200
	// maxVariationPlies counts from where a variation leaves the game.
	maxVariationPlies = 100
	maxNote           = 1000
)

const (
	errTooManyVariations game.Refusal = "too many variations"
	errVariationTooLong  game.Refusal = "the variation is too long"
)

const sheetRecord storage.RecordKind = "analysis"

// sheet is what one member keeps about one subject.
type sheet struct {
	Variations []branch `json:"variations,omitempty"`
	Note       string   `json:"note,omitempty"`
	// PGN is the subject itself, if that was pasted.
	PGN string `json:"pgn,omitempty"`
}

// branch is a stored variation: so many plies of the one before it, and then its own moves in
// coordinates. It does not lean on the game's moves, which a takeback changes.
type branch struct {
	Shared int    `json:"shared,omitempty"`
	Moves  string `json:"moves"`
}

// owner is whose sheets they are. It always comes from the call, and never from a control.
type owner struct {
	guild  ids.Guild
	member ids.Member
}

// ownRecord returns one of a member's records, which is blank if they have none of that name.
func ownRecord[T any](ctx context.Context, store storage.Store, o owner, kind storage.RecordKind, name string) (host.Record[T], error) {
	r, err := host.Decode[T](store.Record(ctx, o.guild, kind, storage.RecordKey(ids.Format(o.member)+name)))
	r.Members = []ids.Member{o.member}
	return r, err
}

func (o owner) sheet(ctx context.Context, store storage.Store, s Subject) (host.Record[sheet], error) {
	name := fmt.Sprintf("/game/%d", s.Game)
	if s.Game == 0 {
		name = fmt.Sprintf("/paste/%x", s.Paste)
	}
	return ownRecord[sheet](ctx, store, o, sheetRecord, name)
}

// saveSheet drafts a sheet, or its removal if nothing is left on it.
func saveSheet(tx *host.Tx, r host.Record[sheet]) error {
	if s := r.Value; len(s.Variations) > 0 || s.Note != "" || s.PGN != "" {
		return r.Save(tx)
	}
	if r.Version != 0 {
		tx.DropRecords = append(tx.DropRecords, r.Record)
	}
	return nil
}

// variations returns the sheet's lines, oldest first.
func (s sheet) variations(start chess.Position) (lines []chess.Line) {
	line := chess.NewLine(start)
	for _, b := range s.Variations {
		line = upTo(line, b.Shared)
		for coordinates := range strings.FieldsSeq(b.Moves) {
			m, err := line.Position().ParseUCI(coordinates)
			if err != nil {
				break
			}
			line = extended(line, m)
		}
		lines = append(lines, line)
	}
	return lines
}

func (s *sheet) setVariations(lines []chess.Line) {
	s.Variations = make([]branch, len(lines))
	for i, line := range lines {
		b := &s.Variations[i]
		if i > 0 {
			b.Shared = shared(lines[i-1], line)
		}
		var own []string
		for _, m := range line.Moves()[b.Shared:] {
			own = append(own, m.String())
		}
		b.Moves = strings.Join(own, " ")
	}
}
