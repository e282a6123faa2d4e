package tournaments

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/feature/ratings"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// liveBreak lets players of a live tournament draw breath between rounds.
const liveBreak = time.Minute

// crosstablePerGame is about what a game adds to the picture of a crosstable.
const crosstablePerGame fair.Bytes = 500

// tournamentHandler serves a command or a button about one tournament.
type tournamentHandler func(context.Context, *chat.Call, storage.Tournament) (chat.Answer, error)

func (f *feature) createTournament(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
	s := tournament.Settings{Name: c.Text("name"), Format: tournament.Format(c.Text("format"))}
	if s.Rounds, _ = c.Int("rounds"); s.Format == "" && s.Rounds > 0 {
		s.Format = tournament.Swiss
	}
	s.Format = cmp.Or(s.Format, tournament.RoundRobin)
	s.Double, _ = c.Bool("double")
	s.AllAtOnce, _ = c.Bool("all_at_once")
	if s.Control, err = c.TimeControl(host.DefaultControl(c.Server.Club)); err != nil {
		return nil, err
	}
	if ratings.PoolOf(s.Control) == ratings.LivePool {
		if s.AllAtOnce {
			return nil, tournament.ErrLiveAllAtOnce
		}
		s.Break = liveBreak
	}
	if text := c.Text("break"); text == "none" || text == "0" {
		s.Break = 0
	} else if s.Break, err = c.LengthOption("break", s.Break); err != nil {
		return nil, err
	}
	v, err := f.FreeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	// A whole field cannot get round its threads' slowmode by sharing the channel.
	v.Rooms = v.Rooms[:1]
	place, err := v.Place(c, s.Control, v.Anyone())
	if err != nil {
		return nil, err
	}
	return chat.Reply(TournamentOpened(place.Channel), f.CreateTournament(ctx, c.Request, c.ByAdmin(), s, c.Rated(), place))
}

// recentTournaments returns those that are not over, and then the latest that are.
func (f *feature) recentTournaments(ctx context.Context, guild ids.Guild) ([]storage.Tournament, error) {
	current, err := f.Store.Tournaments(ctx, guild, false, 0)
	past, pastErr := f.Store.Tournaments(ctx, guild, true, discord.MaxChoices)
	return append(current, past...), errors.Join(err, pastErr)
}

func (f *feature) suggestTournaments(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	events, err := f.recentTournaments(ctx, c.Guild)
	return chat.Matching(TournamentChoices(events), c.Text("tournament")), err
}

func isManaged(c *chat.Call, t storage.Tournament) bool {
	return c.ByAdmin() || t.Organiser == c.User.ID
}

func isOpen(c *chat.Call, t storage.Tournament) bool {
	return t.State == tournament.Open && isManaged(c, t)
}

func hasMember(c *chat.Call, t storage.Tournament) bool { return t.Has(c.User.ID) }

// inTournament serves the tournament that a control or the option names. Failing that, it
// narrows the choice to those that are on, that suit, and that are in this channel.
func (f *feature) inTournament(run tournamentHandler, suits func(*chat.Call, storage.Tournament) bool) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		named := strings.TrimSpace(c.Text("tournament"))
		id, _ := ids.Parse[tournament.ID](named)
		t, err := f.tournament(ctx, c.Guild, cmp.Or(Tournament(c.Control), id))
		if c.Control.Verb == "" && errors.Is(err, ErrNoTournament) {
			t, err = f.meantTournament(ctx, c, named, suits)
		}
		if err != nil {
			return nil, err
		}
		return run(ctx, c, t)
	}
}

func (f *feature) meantTournament(ctx context.Context, c *chat.Call, named string, suits func(*chat.Call, storage.Tournament) bool) (storage.Tournament, error) {
	turn, err := f.Lookups.Borrow(ctx, c.Request.Asker(), 1)
	if err != nil {
		return storage.Tournament{}, err
	}
	defer turn.Return()
	events, err := f.recentTournaments(ctx, c.Guild)
	events = slices.DeleteFunc(events, func(t storage.Tournament) bool {
		return named != "" && !strings.EqualFold(t.Settings.Name, named) && !strings.HasPrefix(named, t.Settings.Name+" · ")
	})
	for _, fits := range [...]func(storage.Tournament) bool{
		func(t storage.Tournament) bool { return !t.Over() },
		func(t storage.Tournament) bool { return suits == nil || suits(c, t) },
		func(t storage.Tournament) bool { return c.IsIn(t.Channel) },
	} {
		if slices.ContainsFunc(events, fits) {
			events = slices.DeleteFunc(events, func(t storage.Tournament) bool { return !fits(t) })
		}
	}
	switch {
	case err != nil || len(events) == 0:
		return storage.Tournament{}, cmp.Or[error](err, ErrNoTournament)
	case len(events) > 1 && !events[0].Over():
		return storage.Tournament{}, chat.Said(SeveralTournaments())
	default:
		return events[0], nil
	}
}

// whereAllowed refuses an open tournament in a channel that no longer takes games.
func (f *feature) whereAllowed(run tournamentHandler) tournamentHandler {
	return func(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
		if err := f.StillAllowed(c, t.Channel); err != nil && t.State == tournament.Open {
			return nil, err
		}
		return run(ctx, c, t)
	}
}

func (f *feature) joinTournament(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	v := f.VenueAt(c, t.Channel)
	if !t.Threads {
		v.Rooms = v.Rooms[len(v.Rooms)-1:]
	}
	return f.Seat(ctx, c, v, chat.Seating{Control: t.Settings.Control, Players: [2]ids.Member{c.User.ID}}, func(ctx context.Context, _ host.Place) (chat.Answer, error) {
		return chat.Reply(TournamentJoined(t), f.JoinTournament(ctx, c.Request, t.ID, c.User.Name, c.Username))
	})
}

func (f *feature) askToLeave(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if t.State == tournament.Running && hasMember(c, t) {
		return chat.Reply(ConfirmLeaving(t, c.User.ID))
	}
	return f.leaveTournament(ctx, c, t)
}

func (f *feature) leaveTournament(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	return chat.FollowOn(TournamentLeft(t), f.LeaveTournament(ctx, c.Request, t.ID))
}

func (f *feature) startTournament(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	return chat.Reply(TournamentStarted(t), f.StartTournament(ctx, c.Request, c.ByAdmin(), t.ID))
}

func askToCancel(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	switch {
	case t.Over():
		return nil, tournament.ErrOver
	case !isManaged(c, t):
		return nil, ErrNotOrganiser
	default:
		return chat.Reply(ConfirmCancelling(t, c.User.ID))
	}
}

func (f *feature) cancelTournament(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	return chat.FollowOn(TournamentCancelled(t), f.CancelTournament(ctx, c.Request, c.ByAdmin(), t.ID))
}

func showStandings(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	if err := c.Reserve(fair.Bytes(len(t.Pairings)) * crosstablePerGame); err != nil {
		return nil, err
	}
	return c.ReplyWithFiles(Standings(t))
}

func standingsFile(_ context.Context, _ *chat.Call, t storage.Tournament) (chat.Answer, error) {
	return chat.Reply(StandingsFile(t))
}

func (f *feature) tournamentGames(_ context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	var games []game.ID
	for _, p := range t.Pairings {
		if p.Game != 0 {
			games = append(games, p.Game)
		}
	}
	return f.Export(t.Settings.Name, TournamentGames(t), func(ctx context.Context, add func(storage.Game) error) error {
		for _, id := range games {
			g, err := f.Game(ctx, c.Guild, id)
			if err == nil {
				err = add(g)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
