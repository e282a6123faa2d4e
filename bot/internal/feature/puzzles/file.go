package puzzles

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/puzzles/library"
	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/words"
	"pawnpost/chess/puzzle/puzzlefile"
)

// maxCause is how much is shown of each thing that is wrong with a file.
const maxCause = 150

// FileReport is what came of a member's file of puzzles.
type FileReport struct {
	library.Report
	// Fault is what was wrong with the file as a whole, if anything.
	Fault error
	// Assumed says that the file was taken for Windows-1252.
	Assumed bool
}

// Download fetches the option file. One over a limit is refused unread, in words that get the megabytes as Most.
func Download(ctx context.Context, shard *chat.Shard, c *chat.Call, limit discord.Bytes, tooLarge i18n.ID) ([]byte, error) {
	file, _ := c.File("file")
	data, err := shard.Discord.Download(ctx, file, limit)
	if errors.Is(err, discord.ErrTooLarge) {
		err = c.Refuse(tooLarge, "Most", strconv.Itoa(int(limit>>20)))
	}
	return data, err
}

// ReadFile gives a target a file's puzzles, and stops after too many that are unusable.
// What is wrong with the file is in the report, so an error is the target's.
func ReadFile(ctx context.Context, data []byte, o puzzlefile.Options, to library.Target, how library.Options, mostUnusable int) (r FileReport, err error) {
	puzzles, fault := puzzlefile.NewReader(bytes.NewReader(data), o)
	if r.Fault = fault; fault == nil {
		defer puzzles.Close()
		r.Report, err = library.Import(ctx, to, r.untilFault(puzzles, mostUnusable), how)
		r.Assumed = puzzles.Assumed()
	}
	return r, err
}

// untilFault ends a file's puzzles where the rest cannot be used, and notes why.
func (r *FileReport) untilFault(puzzles *puzzlefile.Reader, mostUnusable int) func() (puzzlefile.Entry, error) {
	unusable := 0
	return func() (puzzlefile.Entry, error) {
		entry, err := puzzles.Next()
		if _, onePuzzle := errors.AsType[*puzzlefile.Error](err); onePuzzle {
			if unusable++; unusable > mostUnusable {
				r.Fault, err = words.Fault("puzzles.import.too-unusable"), io.EOF
			}
		} else if err != nil && !errors.Is(err, io.EOF) {
			r.Fault, err = err, io.EOF
		}
		return entry, err
	}
}

// Faults says what of the file could not be used, and why. It is empty if all could.
func (r *FileReport) Faults(v chat.Voice) string {
	var text []string
	if r.Bad > 0 {
		text = append(text, v.N("puzzles.import.bad", r.Bad))
	}
	for _, problem := range r.Problems {
		text = append(text, "• "+v.Cause(problem, maxCause+len([]rune(problem.Title))))
	}
	if more := r.Bad - len(r.Problems); more > 0 {
		text = append(text, "• "+v.N("puzzles.import.more", more))
	}
	if r.Fault != nil {
		text = append(text, v.T("puzzles.import.fault", "Cause", v.Capitalised(v.Cause(r.Fault, maxCause))))
	}
	return chat.Lines(text...)
}
