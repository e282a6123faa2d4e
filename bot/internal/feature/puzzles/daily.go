package puzzles

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/localtime"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The ratings of a daily puzzle, unless a server sets others.
const (
	defaultLeast = 1000
	defaultMost  = 1800
)

// DailyRatings returns the bounds of a daily puzzle's rating.
func DailyRatings(s storage.DailySettings) (least, most int) {
	if s.Least == 0 && s.Most == 0 {
		return defaultLeast, defaultMost
	}
	return s.Least, s.Most
}

func scheduleOf(s storage.DailySettings) puzzle.Schedule {
	return puzzle.Schedule{Minute: s.Minute, Zone: localtime.Zone(s.Zone)}
}

// SetDaily changes the settings of the daily puzzle. If today's time has passed and today
// has had no post, it is posted at once, which the result says.
func (f *feature) SetDaily(ctx context.Context, r host.Request, change func(*storage.DailySettings) error) (s storage.Server, posting bool, err error) {
	s, err = f.Host.EditServer(ctx, r.Guild, r.Event, func(tx *host.Tx, s *storage.Server) error {
		if err := change(&s.Daily.DailySettings); err != nil {
			return err
		}
		if s.Daily.Trouble != "" {
			s.Daily.Trouble, s.Daily.Announced = "", s.Daily.Announced-1
		}
		before := s.Daily.Announced
		err := f.turnDay(ctx, tx, s, false)
		posting = s.Daily.Announced != before
		return err
	})
	return s, posting, err
}

// Daily returns today's puzzle, which a server has even if it posts none.
func (f *feature) Daily(ctx context.Context, guild ids.Guild) (Posting, error) {
	s, err := f.Host.EditServer(ctx, guild, 0, func(tx *host.Tx, s *storage.Server) error { return f.turnDay(ctx, tx, s, true) })
	if err != nil {
		return Posting{}, err
	}
	return f.postingOf(ctx, f.Reader, guild, s.Daily.Puzzle)
}

// DailyStreak returns how many daily puzzles in a row a member has solved, up to today's or the one before.
func (f *feature) DailyStreak(ctx context.Context, m storage.Member) (int, error) {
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

// turnDay brings the daily puzzle up to date: it closes one whose day is over, and starts
// today's if that is to be posted or is asked for. Days that were missed stay so.
func (f *feature) turnDay(ctx context.Context, tx *host.Tx, s *storage.Server, asked bool) error {
	schedule := scheduleOf(s.Daily.DailySettings)
	day, timely := schedule.Latest(tx.Now)
	post, err := f.Store.PuzzlePost(ctx, s.ID, s.Daily.Puzzle)
	if err != nil {
		return err
	}
	open := post.Version != 0 && !post.Closed
	if open && day > post.Day {
		open, post.Closed = false, true
		f.savePost(tx, post, true)
	}
	announce := s.Daily.Channel != 0 && timely && day > s.Daily.Announced
	if !open && (announce || asked) {
		if post, err = f.startDaily(ctx, tx, *s, post, !announce); err != nil {
			return err
		}
		open, s.Daily.Puzzle = true, post.Puzzle
	}
	if announce {
		s.Daily.Announced = max(day, post.Day)
		f.tellOf(tx, post, storage.PostPuzzle, host.ChannelQueue(s.Daily.Channel))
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
	return next
}

// startDaily repeats a puzzle only when the server has had them all.
func (f *feature) startDaily(ctx context.Context, tx *host.Tx, s storage.Server, previous storage.PuzzlePost, asked bool) (storage.PuzzlePost, error) {
	query := storage.PuzzleQuery{Shelf: storage.Shelf{Guild: s.ID}, Guild: s.ID}
	query.Least, query.Most = DailyRatings(s.Daily.DailySettings)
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
	f.savePost(tx, post, false)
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

// ErrTodaysPuzzle refuses an engine's help with the daily puzzle, until its solution is out.
const ErrTodaysPuzzle game.Refusal = "the position stands in the daily puzzle"

// RefuseSpoiler returns ErrTodaysPuzzle if an open daily puzzle has its solver move in a position that is asked about.
func (s *Stock) RefuseSpoiler(ctx context.Context, read *host.Reader, guild ids.Guild, asked func(chess.Position) bool) error {
	server, err := read.Store.Server(ctx, guild)
	if err != nil || server.Daily.Puzzle == "" {
		return err
	}
	daily, err := s.postingOf(ctx, read, guild, server.Daily.Puzzle)
	if err != nil || daily.Closed {
		return err
	}
	for variation, moves := range append([][]chess.Move{daily.Puzzle.Solution}, daily.Puzzle.Variations...) {
		for played := 0; played < len(moves); played += 2 {
			if p, _ := daily.Puzzle.At(puzzle.Attempt{Played: played, Variation: variation}); asked(p) {
				return ErrTodaysPuzzle
			}
		}
	}
	return nil
}
