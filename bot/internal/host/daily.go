package host

import (
	"context"
	"errors"
	"time"

	"pawnpost/bot/internal/localtime"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The ratings of a daily puzzle, unless a server sets others.
const (
	defaultLeast = 1000
	defaultMost  = 1800
)

// Server returns a server's record.
func (h *Host) Server(ctx context.Context, guild ids.Guild) (storage.Server, error) {
	return h.store.Server(ctx, guild)
}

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

// editServer commits a server's record as edit leaves it, with whatever else edit drafts.
func (h *Host) editServer(ctx context.Context, guild ids.Guild, receipt ids.Event, edit func(*draft, *storage.Server) error) (after storage.Server, err error) {
	err = h.transact(ctx, receipt, func(d *draft) (err error) {
		if after, err = h.Server(ctx, guild); err == nil {
			err = edit(d, &after)
		}
		d.Servers = append(d.Servers, after)
		return err
	})
	return after, err
}

// SetDaily changes the settings of the daily puzzle. If today's time has passed and today
// has had no post, it is posted at once, which the result says.
func (h *Host) SetDaily(ctx context.Context, r Request, change func(*storage.DailySettings) error) (s storage.Server, posting bool, err error) {
	s, err = h.editServer(ctx, r.Guild, r.Event, func(d *draft, s *storage.Server) error {
		if err := change(&s.Daily.DailySettings); err != nil {
			return err
		}
		if s.Daily.Trouble != "" {
			s.Daily.Trouble, s.Daily.Announced = "", s.Daily.Announced-1
		}
		before := s.Daily.Announced
		err := d.turnDay(ctx, s, false)
		posting = s.Daily.Announced != before
		return err
	})
	return s, posting, err
}

// Daily returns today's puzzle, which a server has even if it posts none.
func (h *Host) Daily(ctx context.Context, guild ids.Guild) (Posting, error) {
	s, err := h.editServer(ctx, guild, 0, func(d *draft, s *storage.Server) error { return d.turnDay(ctx, s, true) })
	if err != nil {
		return Posting{}, err
	}
	return h.Posting(ctx, guild, s.Daily.Puzzle)
}

// DailyStreak returns how many daily puzzles in a row a member has solved, up to today's or the one before.
func (h *Host) DailyStreak(ctx context.Context, m storage.Member) (int, error) {
	s, serverErr := h.Server(ctx, m.Guild)
	latest, err := h.store.PuzzlePost(ctx, m.Guild, s.Daily.Puzzle)
	if latest.Closed {
		latest = nextDaily(s, latest, h.clock.Now(), true)
	}
	return m.Puzzles.Streak.On(latest.Day, latest.Follows), errors.Join(serverErr, err)
}

func (h *Host) tickServer(ctx context.Context, guild ids.Guild) error {
	if h.presence.isDown(guild) {
		return errGuildDown
	}
	return h.transact(ctx, 0, func(d *draft) error {
		s, err := h.Server(ctx, guild)
		// A server that was erased since it fell due must not come back.
		if err != nil || s.Due.IsZero() {
			return err
		}
		err = d.turnDay(ctx, &s, false)
		d.Servers = append(d.Servers, s)
		return err
	})
}

// turnDay brings the daily puzzle up to date: it closes one whose day is over, and starts
// today's if that is to be posted or is asked for. Days that were missed stay so.
func (d *draft) turnDay(ctx context.Context, s *storage.Server, asked bool) error {
	schedule := scheduleOf(s.Daily.DailySettings)
	day, timely := schedule.Latest(d.now)
	post, err := d.host.store.PuzzlePost(ctx, s.ID, s.Daily.Puzzle)
	if err != nil {
		return err
	}
	open := post.Version != 0 && !post.Closed
	if open && day > post.Day {
		open, post.Closed = false, true
		d.savePost(post, true)
	}
	announce := s.Daily.Channel != 0 && timely && day > s.Daily.Announced
	if !open && (announce || asked) {
		if post, err = d.startDaily(ctx, *s, post, !announce); err != nil {
			return err
		}
		open, s.Daily.Puzzle = true, post.Puzzle
	}
	if announce {
		s.Daily.Announced = max(day, post.Day)
		d.tellOf(post, storage.PostPuzzle, storage.Queue(s.Daily.Channel))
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
func (d *draft) startDaily(ctx context.Context, s storage.Server, previous storage.PuzzlePost, asked bool) (storage.PuzzlePost, error) {
	query := storage.PuzzleQuery{Shelf: storage.Shelf{Guild: s.ID}, Guild: s.ID}
	query.Least, query.Most = DailyRatings(s.Daily.DailySettings)
	p, err := d.host.library.Pick(ctx, query)
	if errors.Is(err, storage.ErrNotFound) {
		query.Guild = 0
		p, err = d.host.library.Pick(ctx, query)
	}
	if err != nil {
		return previous, err
	}
	earlier, err := d.host.store.PuzzlePost(ctx, s.ID, p.ID)
	post := nextDaily(s, previous, d.now, asked)
	post.Puzzle, post.Version = p.ID, earlier.Version
	if p.ID == previous.Puzzle {
		d.PuzzlePosts = nil
	}
	d.savePost(post, false)
	return post, err
}

// tooLate reports whether a post that has waited in the outbox would now be a backlog.
func (h *Host) tooLate(ctx context.Context, post storage.PuzzlePost) (bool, error) {
	if post.Day == 0 || post.Closed {
		return post.Closed, nil
	}
	s, err := h.Server(ctx, post.Guild)
	day, timely := scheduleOf(s.Daily.DailySettings).Latest(h.clock.Now())
	return day > post.Day || !timely, err
}

// noteDailyTrouble keeps why a post failed, if it did, for the admins. A channel that is gone ends the posts.
func (d *draft) noteDailyTrouble(ctx context.Context, guild ids.Guild, channel ids.Channel, trouble storage.Trouble) error {
	s, err := d.host.Server(ctx, guild)
	if s.Daily.Channel == channel && s.Daily.Trouble != trouble {
		if s.Daily.Trouble = trouble; trouble == storage.ChannelGone {
			s.Daily.Channel = 0
		}
		d.Servers = append(d.Servers, s)
	}
	return err
}
