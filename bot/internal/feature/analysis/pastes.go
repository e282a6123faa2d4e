package analysis

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
	"pawnpost/storage"
)

const (
	// keptPastes is how many of a member's latest pastes stay. One with a note stays for good.
	keptPastes = 50
	// maxPasteBytes bounds what every step reads. A longer game is kept without its annotations.
	maxPasteBytes = 64 << 10
)

const (
	errPasteGone    game.Refusal = "the pasted game is no longer kept"
	errPasteTooLong game.Refusal = "the pasted game is too long"
)

// pastesRecord lists a member's latest pastes, oldest first.
const pastesRecord storage.RecordKind = "analysis-pastes"

// solutionTag marks a paste as a puzzle, and has the ply at which its solution begins.
const solutionTag = "PawnpostSolution"

// Keep stores a game from elsewhere for the member's own use, so that controls can name it.
// The same moves between the same players are the same subject, with the member's variations and note.
func (v Viewer) Keep(ctx context.Context, c *chat.Call, g pgn.Game) (Subject, error) {
	s, text, err := pasteOf(g)
	if err != nil {
		return s, err
	}
	o := ownerOf(c)
	return s, v.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		r, err := o.sheet(ctx, v.Store, s)
		if err == nil && r.Value.PGN != text {
			r.Value.PGN = text
			err = r.Save(tx)
		}
		if err != nil {
			return err
		}
		return v.noteLatest(ctx, tx, o, s.Paste)
	})
}

// noteLatest moves a paste to the end of the member's list, and drops the sheet that falls off its start.
func (v Viewer) noteLatest(ctx context.Context, tx *host.Tx, o owner, id PasteID) error {
	list, err := ownRecord[[]PasteID](ctx, v.Store, o, pastesRecord, "")
	if n := len(list.Value); err != nil || n > 0 && list.Value[n-1] == id {
		return err
	}
	list.Value = append(slices.DeleteFunc(list.Value, func(other PasteID) bool { return other == id }), id)
	if len(list.Value) > keptPastes {
		oldest, err := o.sheet(ctx, v.Store, Subject{Paste: list.Value[0]})
		if err != nil {
			return err
		}
		if list.Value = list.Value[1:]; oldest.Version != 0 && oldest.Value.Note == "" {
			tx.DropRecords = append(tx.DropRecords, oldest.Record)
		}
	}
	return list.Save(tx)
}

// pasteOf writes what a board shows of a game, and names it.
func pasteOf(g pgn.Game) (s Subject, text string, err error) {
	const mostName = 64
	bare := pgn.Game{Line: withoutPasses(g.Line), Result: g.Result}
	for _, tag := range [...]string{"White", "Black"} {
		bare.Tags = append(bare.Tags, pgn.Tag{Name: tag, Value: discord.Clip(g.Tag(tag), mostName)})
	}
	if ply := g.Tag(solutionTag); ply != "" {
		bare.Tags = append(bare.Tags, pgn.Tag{Name: solutionTag, Value: discord.Clip(ply, mostName)})
	}
	var plain, annotated strings.Builder
	if pgn.Write(&plain, bare) != nil || plain.Len() > maxPasteBytes {
		return s, "", errPasteTooLong
	}
	sum := sha256.Sum256([]byte(plain.String()))
	s.Paste = PasteID(binary.BigEndian.Uint64(sum[:]) | 1)
	bare.Notes = g.Notes[:min(len(g.Notes), bare.Line.Len()+1)]
	if pgn.Write(&annotated, bare) != nil || annotated.Len() > maxPasteBytes {
		return s, plain.String(), nil
	}
	return s, annotated.String(), nil
}

// withoutPasses ends a line before its first null move, which no player can make.
func withoutPasses(line chess.Line) chess.Line {
	if first := slices.Index(line.Moves(), chess.NoMove); first >= 0 {
		return upTo(line, first)
	}
	return line
}

// annotations is what a pasted game says beside its moves.
type annotations struct {
	variations []chess.Line
	// notes are keyed by the line that leads to them.
	notes map[LineID]pgn.Note
}

// add takes in the notes of a line from a ply on, and all their variations.
func (a *annotations) add(line chess.Line, from int, notes pgn.Notes) {
	if len(notes) == 0 {
		return
	}
	if a.notes == nil {
		a.notes = map[LineID]pgn.Note{}
	}
	for ply, id := range beginnings(line)[from:] {
		note := notes.At(ply)
		if _, has := a.notes[id]; !has && (note.Comment != "" || len(note.NAGs) > 0) && (ply > 0 || from == 0) {
			a.notes[id] = note
		}
		for _, v := range note.Variations {
			if len(a.variations) < maxVariations {
				whole := extended(upTo(line, from+ply-1), v.Line.Moves()...)
				a.variations = append(a.variations, whole)
				a.add(whole, from+ply-1, v.Notes)
			}
		}
	}
}
