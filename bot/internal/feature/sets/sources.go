package sets

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/feature/puzzles"
	"pawnpost/bot/internal/feature/puzzles/library"
	"pawnpost/chess"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/puzzle/puzzlefile"
	"pawnpost/storage"
)

const (
	maxFile     discord.Bytes = 1 << 20
	maxUnpacked               = 2 << 20
	maxRepeats                = 2 * maxPuzzles
	// usualCount is how many puzzles the library gives if no count is named.
	usualCount = 10
	// usualRating is for a theme alone. Picks begin within ratingSpread, which grows by it whenever one comes twice.
	usualRating, ratingSpread = 1200, 50
	// picksPerPuzzle ends the search in a library that has too few.
	picksPerPuzzle = 30
)

var (
	countOption     = chat.IntegerOption("count", 1, maxPuzzles)
	libraryOptions  = []chat.Option{puzzles.ThemeOption, chat.IntegerOption("rating", 1, puzzle.MaxRating)}
	sourceOptions   = slices.Concat([]chat.Option{chat.FileOption}, libraryOptions, []chat.Option{countOption, chat.EncodingOption})
	positionOptions = []chat.Option{
		chat.FENOption, chat.TextOption("solution", puzzles.MaxSolution),
		chat.TextOption("title", puzzle.MaxTitleLength), chat.TextOption("prompt", puzzle.MaxTextLength),
	}
)

// haul is the puzzles that a command brings to a set, no two with one position.
type haul struct {
	puzzles []puzzle.Puzzle
	// taken has their positions, and those that the set had before. repeats counts the puzzles that were left out for that.
	taken   map[chess.Key]bool
	repeats int
	// room is how many the set can take.
	room int
	// notes and branches tell the author what else to know of them, and assumed that their file was taken for Windows-1252.
	notes, branches string
	assumed         bool
}

func newHaul(had []puzzle.Puzzle) *haul {
	h := &haul{taken: map[chess.Key]bool{}, room: maxPuzzles - len(had)}
	for _, p := range had {
		h.taken[p.Position().Key()] = true
	}
	return h
}

func (h *haul) take(p puzzle.Puzzle) (isNew bool) {
	if key := p.Position().Key(); !h.taken[key] {
		h.taken[key], h.puzzles = true, append(h.puzzles, p)
		return true
	}
	return false
}

// Puzzle and Add make a haul the target of a file. The file's IDs mean nothing to it.
func (h *haul) Puzzle(context.Context, puzzle.ID) (puzzle.Puzzle, error) {
	return puzzle.Puzzle{}, storage.ErrNotFound
}

func (h *haul) Add(_ context.Context, read []puzzle.Puzzle) error {
	for _, p := range read {
		if !h.take(p) {
			h.repeats++
		}
	}
	return nil
}

// counts passes over a file's repeats, so that they use up no count. After maxRepeats they do, which ends the reading.
func (h *haul) counts(e puzzlefile.Entry) bool {
	if h.taken[e.Position().Key()] && h.repeats < maxRepeats {
		h.repeats++
		return false
	}
	return true
}

// gather fills a haul from the one source that a command names, if any, and then runs a step of the job.
func (f *feature) gather(ctx context.Context, c *chat.Call, h *haul, then chat.Handler) (chat.Answer, error) {
	_, fromFile := c.File("file")
	count, counted := c.Int("count")
	fromPosition, fromLibrary := c.GivesAny(positionOptions), c.GivesAny(libraryOptions) || counted && !fromFile
	var err error
	switch {
	case fromFile && fromLibrary, fromPosition && (fromFile || fromLibrary):
		return c.Tell("sets.one-source")
	case count > h.room:
		return chat.Reply(discord.Message{Text: c.N("sets.no-room", h.room, "Most", strconv.Itoa(maxPuzzles))})
	case fromFile:
		return f.fromFile(c, h, count, then)
	case fromLibrary:
		err = f.fromLibrary(ctx, c, h, cmp.Or(count, min(usualCount, h.room)))
	case fromPosition:
		err = f.fromPosition(ctx, c, h)
	}
	if err != nil {
		return nil, err
	}
	return then(ctx, c)
}

// fromFile takes the first count of a file's puzzles that are new to the set. With no count it takes all, or none if they do not fit.
func (f *feature) fromFile(c *chat.Call, h *haul, count int, then chat.Handler) (chat.Answer, error) {
	file, _ := c.File("file")
	encoding, err := c.Encoding()
	if err == nil && file.Size <= maxFile {
		err = c.Reserve(fair.Bytes(file.Size))
	}
	if err != nil {
		return nil, err
	}
	var data []byte
	return f.WaitThen(func(ctx context.Context) (err error) {
		data, err = puzzles.Download(ctx, f.Shard, c, maxFile, "sets.file.too-large")
		return err
	}, func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		options := puzzlefile.Options{MaxBytes: maxUnpacked, Encoding: encoding, Notes: true}
		// Batches of one keep the file's order.
		report, err := puzzles.ReadFile(ctx, data, options, h, library.Options{Batch: 1, Keep: h.counts, Count: cmp.Or(count, h.room+1)}, maxPuzzles)
		switch {
		case err != nil:
			return nil, err
		case count == 0 && (report.Full || len(h.puzzles) > h.room):
			return chat.Reply(discord.Message{Text: c.N("sets.file.too-many", h.room)})
		}
		h.notes, h.assumed = report.Faults(c.Voice), report.Assumed
		if len(h.puzzles) == 0 && h.repeats == 0 && h.notes == "" {
			return c.Tell("sets.file.empty")
		} else if len(h.puzzles) == 0 {
			return chat.Reply(h.report(c.Voice, c.T("sets.file.none"), ""))
		}
		return then(ctx, c)
	})
}

// fromLibrary picks puzzles near a rating, easiest first. It passes over those that the server has had
// posted, since one of them may be today's.
func (f *feature) fromLibrary(ctx context.Context, c *chat.Call, h *haul, count int) error {
	query := storage.PuzzleQuery{Shelf: storage.Shelf{Guild: c.Guild}, Guild: c.Guild}
	if text := strings.TrimSpace(c.Text("theme")); text != "" {
		theme, stocked, err := f.stock.ReadTheme(ctx, c.Printer, query.Shelf, text)
		if query.Theme = theme; err != nil || !stocked {
			return cmp.Or(err, c.Refuse("sets.library.no-theme", "Theme", chat.Escape(text)))
		}
	}
	rating, _ := c.Int("rating")
	rating = cmp.Or(rating, usualRating)
	for picks, spread := 0, ratingSpread; len(h.puzzles) < count && picks < count*picksPerPuzzle+puzzle.MaxRating/ratingSpread; picks++ {
		query.Least, query.Most = rating-spread, rating+spread
		p, err := f.stock.Library().Pick(ctx, query)
		if errors.Is(err, storage.ErrNotFound) {
			break
		} else if err != nil {
			return err
		} else if !h.take(p.Puzzle) {
			spread += ratingSpread
		}
	}
	if len(h.puzzles) == 0 {
		return c.Refuse("sets.library.none")
	}
	slices.SortStableFunc(h.puzzles, func(a, b puzzle.Puzzle) int { return a.Rating - b.Rating })
	least, most := h.puzzles[0].Rating, h.puzzles[len(h.puzzles)-1].Rating
	if h.notes = c.T("sets.library.ratings", "Least", strconv.Itoa(least), "Most", strconv.Itoa(most)); least == most {
		h.notes = c.T("sets.library.rating", "Rating", strconv.Itoa(least))
	}
	if len(h.puzzles) < count {
		h.notes = chat.Lines(h.notes, c.T("sets.library.few"))
	}
	return nil
}

func (f *feature) fromPosition(ctx context.Context, c *chat.Call, h *haul) error {
	if strings.Trim(c.Text("fen"), "`\" ") == "" || strings.TrimSpace(c.Text("solution")) == "" {
		return c.Refuse("sets.position.incomplete")
	}
	start, err := puzzles.Position(f.Shard, c)
	if err != nil {
		return err
	}
	l, err := f.LooksOf(ctx, c)
	if err != nil {
		return err
	}
	p, err := puzzles.Compose(c, l, start)
	if err != nil {
		return err
	} else if !h.take(p.Puzzle) {
		return c.Refuse("sets.position.repeat")
	}
	h.notes, h.branches = c.T("sets.position.solution", "Line", solution(l, p.Puzzle)), puzzles.Branches(l, p)
	return nil
}

// report says what came of a haul, between what was done and what to do next.
func (h *haul) report(v chat.Voice, done, next string) discord.Message {
	var repeats string
	if h.repeats > 0 {
		repeats = v.N("sets.repeats", h.repeats)
	}
	m := discord.Message{Text: chat.Lines(done, repeats, h.notes, next)}
	if h.branches != "" {
		m.Embeds = []discord.Embed{{Text: h.branches, Color: chat.Accent}}
	}
	return v.WithAssumedEncoding(m, h.assumed)
}
