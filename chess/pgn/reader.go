package pgn

import (
	"errors"
	"io"
	"slices"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/charset"
	"pawnpost/chess/internal/cause"
)

// Reader reads games one at a time, holding no more than one in memory.
//
// Input may be UTF-8, UTF-16 or Windows-1252, with any line ends; for another
// encoding, pass a [charset.Reader]. Tags, blank lines and results may be missing,
// and the markup of forums and web pages is skipped. Moves are played on past automatic draws. A
// variation is kept up to its first bad move, and the rest becomes a comment.
//
// One game may have 8 MiB, 256 tags of 4 KiB, 20,000 plies with its variations,
// 64 variations within each other, 32 KiB of comment on a move and 255 bytes in
// any other word. Past these it is refused at once with [ErrLimit].
type Reader struct {
	// DropNotes leaves every game's Notes empty, which reads annotated games faster.
	DropNotes bool

	scanner
	games int
	// unread is where in a bad game the reader stopped.
	unread section
	// spareNotes is memory that one main line after another uses.
	spareNotes Notes

	// These describe the current game.
	tags       []Tag
	firstByte  int64
	plies      int
	variations int
	// looseFEN is its FEN, unless a tag states its rules.
	looseFEN string
}

type section uint8

const (
	nowhere section = iota
	inTags
	inMoves
)

// NewReader returns a Reader of the games in r.
func NewReader(r io.Reader) *Reader {
	if _, decoded := r.(*charset.Reader); !decoded {
		r = charset.NewReader(r, charset.Encoding{})
	}
	return &Reader{scanner: newScanner(r)}
}

// Next returns the next game, or io.EOF after the last. A bad game gives an
// *Error, and the next call goes on with the game after it. Any other error is
// the input's own, and final.
func (r *Reader) Next() (Game, error) {
	r.skipBadGame()
	game, err := r.readGame()
	if r.token.kind == endToken || err != nil && !strings.Contains(r.rest, "\n") {
		// A game cut short by a failed read must not pass for a whole one.
		if r.err != nil && !errors.Is(r.err, io.EOF) {
			return Game{}, cause.New("pgn.unreadable Cause", "reading PGN: %w", r.err)
		}
	}
	if err != nil {
		return Game{}, err
	}
	return game, nil
}

func (r *Reader) readGame() (game Game, err error) {
	// Comments before a game's tags are about the file.
	opening := lineBuilder{dropNotes: r.DropNotes}
	for r.scan(); r.token.kind == commentToken && r.token.err == nil; r.scan() {
		opening.addComment(r.token.text)
		if opening.comment.Len() > maxCommentBytes {
			opening.comment.Reset()
		}
	}
	if r.token.kind == endToken {
		return game, io.EOF
	}
	r.games++
	r.firstByte, r.plies, r.variations = r.offset(), 0, 0
	main := &opening
	if r.token.kind == tagToken {
		main = &lineBuilder{dropNotes: r.DropNotes}
	}
	start, err := r.readTags()
	if err != nil {
		return game, err
	}
	if len(r.tags) > 0 {
		game.Tags = slices.Clone(r.tags)
	}
	main.line, main.notes = chess.NewLine(start), r.spareNotes[:0]
	game.Result, err = r.readMainLine(main)
	if game.Result == chess.Undecided {
		game.Result = taggedResult(game.Tag("Result"))
	}
	main.fileComment()
	game.Line, game.Notes, r.spareNotes = main.line, append(Notes(nil), main.notes...), main.notes
	clear(r.spareNotes)
	return game, err
}

// readTags starts at the current token and holds the first that is not its own.
func (r *Reader) readTags() (start chess.Position, err error) {
	r.tags, r.unread = r.tags[:0], inTags
	variant, stated, fen, fenLine := chess.Standard, false, "", 0
	for ; r.token.kind == tagToken && !r.startsOtherTags(); r.scanPastRemark() {
		if r.token.err != nil {
			return start, r.fail(r.token.err)
		}
		if r.offset()-r.firstByte > maxGameBytes {
			return start, r.fail(errGameSize)
		}
		// One copy holds both strings.
		pair, split := r.token.name+" "+r.token.text, len(r.token.name)
		tag := Tag{pair[:split], pair[split+1:]}
		if findTag(r.tags, tag.Name) >= 0 {
			continue
		}
		if r.tags = append(r.tags, tag); len(r.tags) > maxTags {
			return start, r.fail(errTagCount)
		}
		if strings.EqualFold(tag.Name, "FEN") {
			fen, fenLine = tag.Value, r.token.line
		} else if strings.EqualFold(tag.Name, "Variant") {
			if variant, stated, err = variantNamed(tag.Value); err != nil {
				return start, r.fail(err)
			}
		}
	}
	r.held, r.unread, r.looseFEN = true, inMoves, ""
	if !stated {
		r.looseFEN = fen
	}
	if start, err = startOf(fen, variant, stated); err != nil {
		return start, r.failAt(fenLine, err)
	}
	return start, nil
}

// scanPastRemark scans on from a tag. A comment between two tags is dropped.
func (r *Reader) scanPastRemark() {
	for r.scan(); r.token.kind == commentToken && r.token.err == nil; r.scan() {
		if !r.tagFollows() {
			return
		}
	}
}

// startsOtherTags reports whether the current tag shows that a game without
// moves has ended: it repeats the first tag, or any tag after a blank line.
func (r *Reader) startsOtherTags() bool {
	if r.token.breaks > 1 {
		return findTag(r.tags, r.token.name) >= 0
	}
	return len(r.tags) > 1 && r.tags[0].Name == r.token.name
}

// skipBadGame goes to the end of the game that the last call refused.
func (r *Reader) skipBadGame() {
	for r.unread != nowhere {
		if r.unread == inTags {
			r.scanPastRemark()
			if r.token.kind == tagToken && !r.startsOtherTags() {
				continue
			}
			r.unread = inMoves
		} else {
			r.scan()
		}
		switch t := &r.token; {
		case t.kind == endToken, t.kind == tagToken, r.plies > 0 && t.breaks > 1 && r.startsMoves():
			r.held, r.unread = true, nowhere
		case t.kind == resultToken && r.variations <= 0:
			r.unread = nowhere
		case t.kind == wordToken:
			r.plies++
		default:
			r.variations += t.nesting()
		}
	}
}

// startsMoves reports whether the current token is a 1 that opens a line.
func (r *Reader) startsMoves() bool {
	return r.token.kind == numberToken && r.token.text == "1" && r.token.breaks > 0
}

func (r *Reader) fail(cause error) error { return r.failAt(r.token.line, cause) }

func (r *Reader) failAt(line int, cause error) error {
	return &Error{Game: r.games, Line: line, Err: cause}
}
