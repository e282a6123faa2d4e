package puzzles

import (
	"context"
	"errors"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/words"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// posting is all that a puzzle's public message is made of.
type posting struct {
	storage.PuzzlePost
	// Puzzle is blank if it is gone.
	Puzzle     puzzle.Puzzle
	Authorship authored
	// Previous is blank unless a daily puzzle came before, and is still there.
	Previous puzzle.Puzzle
	Server   storage.Server
}

// gone reports whether the puzzle has left the store: with a pack, or because its author removed it.
func (p posting) gone() bool { return p.Puzzle.ID == "" }

// placePost records a message that shows a post as it was drawn, to keep it up to date.
func (f *feature) placePost(ctx context.Context, tx *host.Tx, drawn storage.PuzzlePost, place storage.Place) error {
	post, err := f.Store.PuzzlePost(ctx, drawn.Guild, drawn.Puzzle)
	post.Places = append(post.Places, place)
	savePost(tx, post, post.Solvers != drawn.Solvers || post.Closed != drawn.Closed)
	return err
}

// uncount takes a solver off a post that is still open, so that they count once if they solve it anew.
func (f *feature) uncount(ctx context.Context, tx *host.Tx, a storage.Attempt) error {
	if !a.Counted {
		return nil
	}
	post, err := f.Store.PuzzlePost(ctx, a.Guild, a.Puzzle)
	if err == nil && !post.Closed && post.Solvers > 0 && a.Post.Equal(post.Created) {
		if post.Solvers--; post.First.ID == a.Member {
			post.First = game.Player{}
		}
		savePost(tx, post, true)
	}
	return err
}

// savePost drafts a post. However often it changes, one update waits in the outbox.
func savePost(tx *host.Tx, post storage.PuzzlePost, changed bool) {
	if changed && !post.Stale && len(post.Places) > 0 {
		post.Stale = true
		tellOf(tx, post, storage.UpdatePuzzle, host.ServerQueue(post.Guild))
	}
	tx.PuzzlePosts = append(tx.PuzzlePosts, post)
}

func tellOf(tx *host.Tx, post storage.PuzzlePost, kind game.NoticeKind, queue host.Queue) {
	n := host.NoticeOf(kind, queue)
	n.Guild, n.Puzzle = post.Guild, post.Puzzle
	tx.Send(n)
}

// isGone reports whether a puzzle could not be read because it has left the store.
func isGone(err error) bool { return errors.Is(err, storage.ErrNotFound) }

// postingOf returns a puzzle that a server has been set.
func (s *Stock) postingOf(ctx context.Context, read *host.Reader, guild ids.Guild, id puzzle.ID) (p posting, err error) {
	post, postErr := read.Store.PuzzlePost(ctx, guild, id)
	server, serverErr := read.Store.Server(ctx, guild)
	posted, authorship, err := s.find(ctx, read.Store, storage.Shelf{Guild: guild}, id)
	var previous storage.Puzzle
	if err == nil && post.Previous != "" && post.Previous != id {
		previous, err = s.library.Find(ctx, storage.Shelf{Guild: guild}, post.Previous)
	}
	if isGone(err) {
		err = nil
	}
	p = posting{PuzzlePost: post, Puzzle: posted.Puzzle, Authorship: authorship, Previous: previous.Puzzle, Server: server}
	return p, errors.Join(postErr, serverErr, err)
}

func solution(l chat.Looks, p puzzle.Puzzle) string { return l.Numbered(p.Position(), p.Solution...) }

// postControl is the control by which a message is known as a puzzle's post.
func postControl(id puzzle.ID) chat.Control {
	return chat.Control{Verb: askSolution, Detail: string(id)}
}

// drawPost returns a puzzle's public message, which pings a role unless that is zero. It
// holds nothing of the solution until the post is closed.
func (f *feature) drawPost(p posting, role ids.Role) (m discord.Message, err error) {
	l := f.Looks(f.VoiceIn(p.Guild), storage.Settings{})
	title, reveal := l.T("puzzles.post.title", "Author", l.Name(p.Author)), l.T("puzzles.post.private")
	buttons := []discord.Button{
		l.Button("button.solve", discord.Primary, postControl(p.Puzzle.ID)),
		l.Button("puzzles.button.pick-move", discord.Plain, chat.Control{Verb: openPuzzle, Detail: string(p.Puzzle.ID)}),
	}
	if p.Authorship.watched() && p.Author.ID != 0 {
		reveal, buttons = l.T("puzzles.post.watched", "Author", l.Name(p.Author)), append(buttons, resultsButton(l.Voice, p.Puzzle.ID))
	}
	if p.Day != 0 {
		title = l.T("puzzles.post.daily-title", "Date", words.Date(l.Printer, p.Day.Date(), "Monday 2 January"))
		reveal += " · " + l.T("puzzles.post.closes", "Countdown", chat.Countdown(scheduleOf(p.Server.Daily.DailySettings).On(p.Day+1)))
	}
	if p.gone() {
		return discord.Message{Text: chat.Lines(title, l.T("puzzles.post.gone"))}, nil
	}
	if role != 0 {
		title, m.PingRoles = title+" · "+chat.MentionRole(role), []ids.Role{role}
	}
	var spoiler string
	if p.Closed {
		spoiler, reveal = l.T("puzzles.post.solution", "Line", solution(l, p.Puzzle)), ""
	} else if len(p.Previous.Solution) > 0 {
		spoiler = l.T("puzzles.post.last-solution", "Line", solution(l, p.Previous))
	}
	m.Text = chat.Lines(title, titleOf(p.Puzzle), promptOf(p.Puzzle), task(l, p.Puzzle), p.tally(l.Voice), spoiler,
		chat.Small(chat.Joined(" · ", about(l.Voice, p.Puzzle, p.PuzzlePost), reveal)))
	m.Rows = chat.Rows(buttons...)
	return l.Picture(m, diagramOf(p.Puzzle, puzzle.Attempt{}))
}

func (p posting) tally(v chat.Voice) string {
	switch {
	case p.Solvers == 1 && p.First.ID == 0:
		return v.T("puzzles.post.solved-by-someone")
	case p.Solvers == 1:
		return v.T("puzzles.post.solved-by", "Player", v.Name(p.First))
	case p.Solvers > 1:
		return v.N("puzzles.post.solved-by-several", p.Solvers, "First", v.Name(p.First))
	case p.Closed:
		return v.T("puzzles.post.never-solved")
	default:
		return v.T("puzzles.post.unsolved")
	}
}
