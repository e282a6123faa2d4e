package puzzles

import (
	"context"
	"errors"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/localtime"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// maxCopies bounds the messages that members can have show one post, since each solver has them all edited.
const maxCopies = 20

// The ratings of a daily puzzle, unless a server sets others.
const (
	defaultLeast = 1000
	defaultMost  = 1800
)

func dailyRatings(s storage.DailySettings) (least, most int) {
	if s.Least == 0 && s.Most == 0 {
		return defaultLeast, defaultMost
	}
	return s.Least, s.Most
}

func scheduleOf(s storage.DailySettings) puzzle.Schedule {
	return puzzle.Schedule{Minute: s.Minute, Zone: localtime.Zone(s.Zone)}
}

// dailyPuzzle shows today's puzzle, which a server has even if it posts none.
func (f *feature) dailyPuzzle(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	server, err := f.Host.EditServer(ctx, c.Guild, 0, func(tx *host.Tx, s *storage.Server) error { return f.turnDay(ctx, tx, s, true) })
	if err != nil {
		return nil, err
	}
	p, err := f.postingOf(ctx, f.Reader, c.Guild, server.Daily.Puzzle)
	if err != nil {
		return nil, err
	}
	if p.gone() || p.Closed {
		return c.Tell("puzzles.none-at-all")
	}
	if len(p.Places) >= maxCopies {
		return f.showOpened(ctx, c, p.Puzzle.ID)
	}
	m, err := f.drawPost(p, 0)
	return func(ctx context.Context, c *chat.Call) error {
		message, err := c.Announce(ctx, m)
		if err != nil {
			return err
		}
		place := storage.Place{Channel: c.Channel, Message: message}
		if err := f.Host.Transact(ctx, 0, func(tx *host.Tx) error { return f.placePost(ctx, tx, p.PuzzlePost, place) }); err != nil {
			return err
		}
		// /puzzle solve answers the puzzle that the member now sees, unless they are halfway through another.
		if s, err := f.solvingOf(ctx, c.Request, ""); err == nil && !s.Offered && s.Attempt.HalfDone() && s.Puzzle.ID != p.Puzzle.ID {
			return c.Reply(ctx, c.Say("puzzles.still-halfway"))
		}
		_, err = f.open(ctx, c.Request, p.Puzzle.ID)
		return err
	}, err
}

// dailyStreak returns how many daily puzzles in a row a member has solved, up to today's or the one before.
func (f *feature) dailyStreak(ctx context.Context, m storage.Member) (int, error) {
	s, serverErr := f.Store.Server(ctx, m.Guild)
	latest, err := f.Store.PuzzlePost(ctx, m.Guild, s.Daily.Puzzle)
	if latest.Closed {
		latest = nextDaily(s, latest, f.Clock.Now(), true)
	}
	return m.Puzzles.Streak.On(latest.Day, latest.Follows), errors.Join(serverErr, err)
}

func (f *feature) tickDaily(ctx context.Context, due storage.Due) error {
	guild := due.Guild
	if f.IsDown(guild) {
		return host.ErrServerDown
	}
	return f.Host.Transact(ctx, 0, func(tx *host.Tx) error {
		s, err := f.Store.Server(ctx, guild)
		// A server that was erased since it fell due must not come back.
		if err != nil || s.Due.IsZero() {
			return err
		}
		err = f.turnDay(ctx, tx, &s, false)
		tx.Servers = append(tx.Servers, s)
		return err
	})
}

// turnDay brings the daily puzzle up to date: it closes one whose day is over or that is gone, and starts
// today's if that is to be posted or is asked for. Days that were missed stay so.
func (f *feature) turnDay(ctx context.Context, tx *host.Tx, s *storage.Server, asked bool) error {
	schedule := scheduleOf(s.Daily.DailySettings)
	day, timely := schedule.Latest(tx.Now)
	post, err := f.Store.PuzzlePost(ctx, s.ID, s.Daily.Puzzle)
	if err != nil {
		return err
	}
	open := post.Version != 0 && !post.Closed
	if open && (day > post.Day || f.hasLost(ctx, post)) {
		open, post.Closed = false, true
		savePost(tx, post, true)
	}
	announce := s.Daily.Channel != 0 && timely && day > s.Daily.Announced
	if !open && (announce || asked) {
		if post, err = f.startDaily(ctx, tx, *s, post, !announce); err != nil && !isGone(err) {
			return err
		}
		open, s.Daily.Puzzle = err == nil, post.Puzzle
	}
	if announce && open {
		s.Daily.Announced = max(day, post.Day)
		tellOf(tx, post, storage.PostPuzzle, host.ChannelQueue(s.Daily.Channel))
	}
	switch {
	case s.Daily.Channel != 0:
		s.Due = schedule.On(max(day, s.Daily.Announced) + 1)
	case open:
		s.Due = schedule.On(post.Day + 1)
	default:
		s.Due = time.Time{}
	}
	return nil
}

func (f *feature) hasLost(ctx context.Context, post storage.PuzzlePost) bool {
	_, err := f.library.Find(ctx, storage.Shelf{Guild: post.Guild}, post.Puzzle)
	return isGone(err)
}

// nextDaily returns the post that would follow one now. If it is asked for, it is today's even
// before today's time. Where puzzles are posted, a day on which the bot posted none breaks no streak.
func nextDaily(s storage.Server, previous storage.PuzzlePost, now time.Time, asked bool) storage.PuzzlePost {
	schedule := scheduleOf(s.Daily.DailySettings)
	latest, _ := schedule.Latest(now)
	day := latest
	if asked {
		day = puzzle.DayOf(now.In(schedule.Zone))
	}
	next := storage.PuzzlePost{Guild: s.ID, Created: now, Day: max(day, previous.Day), Follows: day - 1, Previous: previous.Puzzle}
	if s.Daily.Channel != 0 && previous.Day != 0 || previous.Day == latest-1 {
		next.Follows = previous.Day
	}
	if next.Day == previous.Day {
		next.Follows = previous.Follows
	}
	return next
}

// startDaily repeats a puzzle only when the server has had them all.
func (f *feature) startDaily(ctx context.Context, tx *host.Tx, s storage.Server, previous storage.PuzzlePost, asked bool) (storage.PuzzlePost, error) {
	query := storage.PuzzleQuery{Shelf: storage.Shelf{Guild: s.ID}, Guild: s.ID}
	query.Least, query.Most = dailyRatings(s.Daily.DailySettings)
	p, err := f.library.Pick(ctx, query)
	if errors.Is(err, storage.ErrNotFound) {
		query.Guild = 0
		p, err = f.library.Pick(ctx, query)
	}
	if err != nil {
		return previous, err
	}
	earlier, err := f.Store.PuzzlePost(ctx, s.ID, p.ID)
	post := nextDaily(s, previous, tx.Now, asked)
	post.Puzzle, post.Version = p.ID, earlier.Version
	if p.ID == previous.Puzzle {
		tx.PuzzlePosts = nil
	}
	savePost(tx, post, false)
	return post, err
}

// noteDailyTrouble keeps why a post failed, if it did, for the admins. A channel that is gone ends the posts.
func (f *feature) noteDailyTrouble(ctx context.Context, tx *host.Tx, guild ids.Guild, channel ids.Channel, trouble storage.Trouble) error {
	s, err := f.Store.Server(ctx, guild)
	if s.Daily.Channel == channel && s.Daily.Trouble != trouble {
		if s.Daily.Trouble = trouble; trouble == storage.ChannelGone {
			s.Daily.Channel = 0
		}
		tx.Servers = append(tx.Servers, s)
	}
	return err
}

const errTodaysPuzzle game.Refusal = "the position stands in the daily puzzle"

// RefuseSpoiler refuses an engine's help if an open daily puzzle has its solver move in a position that is asked about.
func (s *Stock) RefuseSpoiler(ctx context.Context, read *host.Reader, guild ids.Guild, asked func(chess.Position) bool) error {
	server, err := read.Store.Server(ctx, guild)
	if err != nil || server.Daily.Puzzle == "" {
		return err
	}
	daily, err := s.postingOf(ctx, read, guild, server.Daily.Puzzle)
	if err != nil || daily.Closed || daily.gone() {
		return err
	}
	if slices.ContainsFunc(solversPositions(daily.Puzzle), asked) {
		return errTodaysPuzzle
	}
	return nil
}
