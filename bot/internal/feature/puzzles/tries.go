package puzzles

import (
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// triesRecord is keyed by a member's puzzle and one solver, so a try costs the same however many solve it.
const triesRecord storage.RecordKind = "puzzle_tries"

// keptWrong is how many of a solver's wrong tries are kept.
const keptWrong = 5

// outcome is how a solver's first go ended. It is stored.
type outcome string

const (
	stillTrying outcome = ""
	firstTry    outcome = "first"
	laterTry    outcome = "later"
	// wasShown is for whoever gave up, or was told a move.
	wasShown outcome = "shown"
)

// tries is what the author of a puzzle learns of one solver's first go.
type tries struct {
	Name    string    `json:"name"`
	Outcome outcome   `json:"outcome,omitempty"`
	Latest  time.Time `json:"latest"`
	// Wrong has each wrong move once, in coordinates after the moves that led to it.
	Wrong []string `json:"wrong,omitempty"`
}

// triesQuery selects a batch of a puzzle's tries.
func triesQuery(guild ids.Guild, id puzzle.ID) storage.RecordQuery {
	return storage.RecordQuery{Guild: guild, Kind: triesRecord, Prefix: storage.RecordKey(id + "/"), Limit: host.Batch}
}

func outcomeOf(a puzzle.Attempt) outcome {
	switch {
	case !a.Over():
		return stillTrying
	case a.Shown:
		return wasShown
	case a.Missed || a.Hinted:
		return laterTry
	default:
		return firstTry
	}
}

// noteTry drafts a solver's step for the puzzle's author, if there is one who sees it.
func (f *feature) noteTry(ctx context.Context, tx *host.Tx, s *solving, solver game.Player) error {
	if !s.watched() || s.Step.Wrong == chess.NoMove && s.Step.Attempt == (puzzle.Attempt{}) {
		return nil
	}
	key := triesQuery(s.Post.Guild, s.Puzzle.ID).Prefix + storage.RecordKey(ids.Format(solver.ID))
	r, err := host.Decode[tries](f.Store.Record(ctx, s.Post.Guild, triesRecord, key))
	if err != nil || r.Value.Outcome != stillTrying {
		return err
	}
	t := &r.Value
	r.Members, t.Name, t.Outcome, t.Latest = []ids.Member{solver.ID}, solver.Name, outcomeOf(s.Step.Attempt), tx.Now
	if s.Step.Wrong != chess.NoMove && len(t.Wrong) < keptWrong {
		if line := formatLine(s.Puzzle.Puzzle, append(s.Puzzle.Moves(s.Step.Attempt), s.Step.Wrong)); !slices.Contains(t.Wrong, line) {
			t.Wrong = append(t.Wrong, line)
		}
	}
	return r.Save(tx)
}

// triesAt returns the tries of all who have had a go at a puzzle, the earliest first.
func (f *feature) triesAt(ctx context.Context, guild ids.Guild, id puzzle.ID) (all []host.Record[tries], err error) {
	for query := triesQuery(guild, id); ; {
		batch, err := f.Store.Records(ctx, query)
		if err != nil || len(batch) == 0 {
			slices.SortStableFunc(all, func(a, b host.Record[tries]) int { return a.Value.Latest.Compare(b.Value.Latest) })
			return all, err
		}
		for _, stored := range batch {
			r, err := host.Decode[tries](stored, nil)
			if err != nil {
				return nil, err
			}
			r.Body = nil
			all, query.After = append(all, r), r.Key
		}
	}
}
