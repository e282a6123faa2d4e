package puzzles

import (
	"context"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// authorshipRecord is keyed by the ID of a member's puzzle. It is due once that has no author any more.
const authorshipRecord storage.RecordKind = "puzzle_authorship"

// authorship is what a member's puzzle has besides its moves. The first release's posts have none:
// they promised their solvers that answers are private.
type authorship struct {
	// Command is the one that posted it, for the author to mend.
	Command string `json:"command,omitempty"`
	// Accepted has the solutions that were added later, in coordinates.
	Accepted []string `json:"accepted,omitempty"`
}

type authored struct{ host.Record[authorship] }

func authorshipOf(ctx context.Context, store storage.Store, guild ids.Guild, id puzzle.ID) (authored, error) {
	r, err := host.Decode[authorship](store.Record(ctx, guild, authorshipRecord, storage.RecordKey(id)))
	return authored{r}, err
}

// watched reports whether an author sees the puzzle's tries.
func (a authored) watched() bool { return len(a.Members) > 0 }

// amend adds the accepted solutions after a puzzle's own, so that attempts stay on theirs. What the
// author said of them as tries that fail is left out.
func (a authored) amend(p puzzle.Puzzle) puzzle.Puzzle {
	for _, line := range a.Value.Accepted {
		moves := parseLine(p, line)
		p.Variations = append(slices.Clip(p.Variations), moves)
		p.Comments = slices.DeleteFunc(slices.Clone(p.Comments), func(c puzzle.Comment) bool {
			return len(c.After) >= len(moves) && slices.Equal(c.After[:len(moves)], moves)
		})
	}
	return p
}

// disown drafts the end of an authorship. The tries go soon after.
func (a authored) disown(tx *host.Tx) error {
	a.Members, a.Value.Command, a.Due = nil, "", tx.Now
	return a.Save(tx)
}

func forgetAuthor(_ context.Context, tx *host.Tx, stored storage.Record, _ ids.Member) error {
	r, err := host.Decode[authorship](stored, nil)
	if err != nil {
		return err
	}
	return authored{r}.disown(tx)
}

// dropTries removes the tries that nobody may see any more, a batch at a time.
func (f *feature) dropTries(ctx context.Context, due storage.Due) (err error) {
	for more := true; more && err == nil; {
		err = f.Host.Transact(ctx, 0, func(tx *host.Tx) (err error) {
			id := puzzle.ID(due.RecordKey)
			tx.DropRecords, err = f.Store.Records(ctx, triesQuery(due.Guild, id))
			if more = len(tx.DropRecords) > 0; more || err != nil {
				return err
			}
			a, err := authorshipOf(ctx, f.Store, due.Guild, id)
			if err != nil || a.Version == 0 {
				return err
			}
			if a.Due = (time.Time{}); len(a.Value.Accepted) > 0 {
				return a.Save(tx)
			}
			tx.DropRecords = []storage.Record{a.Record.Record}
			return nil
		})
	}
	return err
}

// formatLine writes moves from the solver's position in coordinates.
func formatLine(p puzzle.Puzzle, moves []chess.Move) string {
	written := make([]string, len(moves))
	for i, m := range moves {
		written[i] = after(p, moves[:i]).UCI(m)
	}
	return strings.Join(written, " ")
}

// parseLine reads what formatLine wrote.
func parseLine(p puzzle.Puzzle, line string) (moves []chess.Move) {
	position := p.Position()
	for text := range strings.FieldsSeq(line) {
		m, _ := position.ParseUCI(text)
		position, _ = position.Play(m)
		moves = append(moves, m)
	}
	return moves
}
