package pgn

import (
	"errors"

	"pawnpost/chess"
)

// maxBareNumbers allows for "1. ... 1..." before the first move.
const maxBareNumbers = 2

// advance scans a token of movetext and holds the game to its limits.
func (r *Reader) advance(b *lineBuilder) error {
	switch {
	case r.variations > maxDepth:
		return r.fail(errDepth)
	case r.plies > maxPlies:
		return r.fail(errPlies)
	case b.comment.Len() > maxCommentBytes:
		return r.fail(errCommentSize)
	case r.offset()-r.firstByte > maxGameBytes:
		return r.fail(errGameSize)
	}
	if r.scan(); r.token.err == nil || r.token.kind == tagToken {
		return nil
	}
	if errors.Is(r.token.err, errOpenComment) {
		r.unread = nowhere // The scanner has stopped before the next game.
	}
	return r.fail(r.token.err)
}

func (r *Reader) readMainLine(b *lineBuilder) (chess.Result, error) {
	bareNumbers := 0
	for {
		if err := r.advance(b); err != nil {
			return chess.Undecided, err
		}
		switch t := &r.token; {
		case t.kind == endToken, t.kind == tagToken, b.plies > 1 && r.startsMoves():
			r.held, r.unread = true, nowhere
			return chess.Undecided, nil
		case t.kind == numberToken:
			if b.numbered = true; b.plies == 0 {
				if bareNumbers++; bareNumbers > maxBareNumbers {
					return chess.Undecided, r.fail(errOnlyNumbers)
				}
			}
		case t.kind == resultToken, t.text == noPoints && r.isDoubleForfeit(b):
			result, _ := resultNamed(t.text)
			r.unread = nowhere
			return result, r.readLastWords(b)
		case t.kind == closeToken:
			return chess.Undecided, r.fail(errStrayClose)
		case t.kind == wordToken:
			if err := r.readWord(b); err != nil && !r.readAsChess960(b) {
				return chess.Undecided, r.fail(err)
			}
		default:
			if err := r.readAside(b); err != nil {
				return chess.Undecided, err
			}
		}
	}
}

// readLastWords gives the last move any comments on the result's own line.
func (r *Reader) readLastWords(b *lineBuilder) error {
	b.addComment(r.takeRemark())
	for r.commentFollows() {
		if err := r.advance(b); err != nil {
			return err
		}
		if b.addComment(r.token.text); b.comment.Len() > maxCommentBytes {
			return r.fail(errCommentSize)
		}
	}
	return nil
}

func (r *Reader) readWord(b *lineBuilder) error {
	before := b.plies
	err := b.word(r.token.text)
	r.plies += b.plies - before
	return err
}

// readAside reads the comment or variation that the current token opens, if any.
func (r *Reader) readAside(b *lineBuilder) error {
	if r.token.kind == commentToken {
		b.addComment(r.token.text)
	}
	if r.token.kind != openToken {
		return nil
	}
	branch := lineBuilder{line: chess.NewLine(b.line.Undo(1).Position()), dropNotes: b.dropNotes}
	if err := r.readVariation(&branch, b.plies > 0); err != nil {
		return err
	}
	if branch.plies == 0 || b.dropNotes {
		b.addComment(branch.comment.String())
		return nil
	}
	branch.fileComment()
	note := b.note()
	note.Variations = append(note.Variations, Variation{branch.line, branch.notes})
	return nil
}

// readVariation keeps as comment whatever is not playable.
func (r *Reader) readVariation(b *lineBuilder, playable bool) error {
	r.variations++
	opened, depth, ended := r.token.line, r.variations, false
	for {
		if err := r.advance(b); err != nil {
			return err
		}
		ended = ended || r.token.kind == resultToken
		switch t := &r.token; {
		case t.kind == endToken, t.kind == tagToken, ended && r.startsMoves():
			r.held, r.unread = true, nowhere
			return r.failAt(opened, errOpenVariation)
		case t.kind == closeToken && r.variations == depth:
			r.variations--
			return nil
		case playable && t.kind != wordToken:
			if err := r.readAside(b); err != nil {
				return err
			}
		case playable && r.readWord(b) == nil:
		default:
			playable = false
			b.addComment(t.text)
			r.variations += t.nesting()
		}
	}
}
