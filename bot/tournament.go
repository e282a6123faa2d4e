package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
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
type tournamentHandler func(context.Context, *call, storage.Tournament) (answer, error)

func (b *shardBot) tournamentRoutes(r *routes) {
	which := []option{textOption("tournament", "Which one, if there are several", 100).suggesting(b.suggestTournaments)}
	start := b.withClub(b.inTournament(b.whereAllowed(b.startTournament), isOpen))
	leave := b.inTournament(b.askToLeave, hasMember)
	standings := b.slowly(b.inTournament(showStandings, nil))
	r.add(command{name: "tournament", description: "Run a round robin or a Swiss", subcommands: []command{
		{name: "create", description: "Open a tournament for members to join", run: b.startingGame(b.createTournament), options: []option{
			textOption("name", "What it is called", tournament.MaxNameLength).required(),
			choiceOption("format", "Everyone plays everyone (the default), or a Swiss for a large field", string(tournament.RoundRobin), string(tournament.Swiss)),
			timeOption("Such as 3d per move (the usual default) or 5+3"),
			integerOption("rounds", "How many rounds a Swiss has. The default suits the number of players", 1, tournament.MaxSwissRounds),
			boolOption("double", "In a round robin, everyone meets twice"),
			boolOption("all_at_once", "In a round robin, all games start together"),
			textOption("break", "The wait between rounds, such as 5min or 1d. The default is 1min if live, else none", 30),
			ratedOption(),
		}},
		{name: "start", description: "Close the entries and begin. For the organiser or an admin", options: which, run: start},
		{name: "standings", description: "See the standings and the crosstable", options: which, run: standings},
		{name: "leave", description: "Leave a tournament, or withdraw from one", options: which, run: leave},
		{name: "cancel", description: "Call a tournament off. For the organiser or an admin", options: which, run: b.inTournament(askToCancel, isManaged)},
	}})
	r.byVerb[view.JoinTournament] = b.unlessBarred(b.inTournament(b.whereAllowed(b.joinTournament), nil))
	r.byVerb[view.AskToLeave] = leave
	r.byVerb[view.ConfirmLeave] = b.inTournament(b.leaveTournament, nil)
	r.byVerb[view.StartTournament] = start
	r.byVerb[view.ConfirmCancel] = b.inTournament(b.cancelTournament, nil)
	r.byVerb[view.ShowStandings] = standings
	r.byVerb[view.TournamentPGN] = b.slowly(b.inTournament(b.tournamentGames, nil))
	r.byVerb[view.TournamentCSV] = b.slowly(b.inTournament(standingsFile, nil))
}

func (b *shardBot) createTournament(ctx context.Context, c *call) (_ answer, err error) {
	s := tournament.Settings{Name: c.Text("name"), Format: tournament.Format(c.Text("format"))}
	if s.Rounds, _ = c.Int("rounds"); s.Format == "" && s.Rounds > 0 {
		s.Format = tournament.Swiss
	}
	s.Format = cmp.Or(s.Format, tournament.RoundRobin)
	s.Double, _ = c.Bool("double")
	s.AllAtOnce, _ = c.Bool("all_at_once")
	if s.Control, err = c.timeControl(host.DefaultControl(c.club)); err != nil {
		return nil, err
	}
	if host.PoolOf(s.Control) == host.LivePool {
		if s.AllAtOnce {
			return nil, tournament.ErrLiveAllAtOnce
		}
		s.Break = liveBreak
	}
	if text := c.Text("break"); text == "none" || text == "0" {
		s.Break = 0
	} else if s.Break, err = c.length("break", s.Break); err != nil {
		return nil, err
	}
	v, err := b.freeVenue(ctx, c)
	if err != nil {
		return nil, err
	}
	// A whole field cannot get round its threads' slowmode by sharing the channel.
	v.rooms = v.rooms[:1]
	place, err := v.place(s.Control, c.User.ID, v.anyone())
	if err != nil {
		return nil, err
	}
	return reply(view.TournamentOpened(place.Channel), b.host.CreateTournament(ctx, c.request, c.byAdmin(), s, c.rated(), place))
}

// recentTournaments returns those that are not over, and then the latest that are.
func (b *shardBot) recentTournaments(ctx context.Context, guild ids.Guild) ([]storage.Tournament, error) {
	current, err := b.host.Tournaments(ctx, guild, false, 0)
	past, pastErr := b.host.Tournaments(ctx, guild, true, discord.MaxChoices)
	return append(current, past...), errors.Join(err, pastErr)
}

func (b *shardBot) suggestTournaments(ctx context.Context, c *call) ([]discord.Choice, error) {
	events, err := b.recentTournaments(ctx, c.Guild)
	return matching(view.TournamentChoices(events), c.Text("tournament")), err
}

func isManaged(c *call, t storage.Tournament) bool { return c.byAdmin() || t.Organiser == c.User.ID }
func isOpen(c *call, t storage.Tournament) bool    { return t.State == tournament.Open && isManaged(c, t) }

func hasMember(c *call, t storage.Tournament) bool { return t.Has(c.User.ID) }

// inTournament serves the tournament that a control or the option names. Failing that, it
// narrows the choice to those that are on, that suit, and that are in this channel.
func (b *shardBot) inTournament(run tournamentHandler, suits func(*call, storage.Tournament) bool) handler {
	return func(ctx context.Context, c *call) (answer, error) {
		named := strings.TrimSpace(c.Text("tournament"))
		id, _ := ids.Parse[tournament.ID](named)
		t, err := b.host.Tournament(ctx, c.Guild, cmp.Or(c.control.Tournament(), id))
		if c.control.Verb == "" && errors.Is(err, host.ErrNoTournament) {
			t, err = b.meantTournament(ctx, c, named, suits)
		}
		if err != nil {
			return nil, err
		}
		return run(ctx, c, t)
	}
}

func (b *shardBot) meantTournament(ctx context.Context, c *call, named string, suits func(*call, storage.Tournament) bool) (storage.Tournament, error) {
	turn, err := b.lookups.Borrow(ctx, c.asker(), 1)
	if err != nil {
		return storage.Tournament{}, err
	}
	defer turn.Return()
	events, err := b.recentTournaments(ctx, c.Guild)
	events = slices.DeleteFunc(events, func(t storage.Tournament) bool {
		return named != "" && !strings.EqualFold(t.Settings.Name, named) && !strings.HasPrefix(named, t.Settings.Name+" · ")
	})
	for _, fits := range [...]func(storage.Tournament) bool{
		func(t storage.Tournament) bool { return !t.Over() },
		func(t storage.Tournament) bool { return suits == nil || suits(c, t) },
		func(t storage.Tournament) bool { return c.isIn(t.Channel) },
	} {
		if slices.ContainsFunc(events, fits) {
			events = slices.DeleteFunc(events, func(t storage.Tournament) bool { return !fits(t) })
		}
	}
	switch {
	case err != nil || len(events) == 0:
		return storage.Tournament{}, cmp.Or[error](err, host.ErrNoTournament)
	case len(events) > 1 && !events[0].Over():
		return storage.Tournament{}, said(view.SeveralTournaments())
	default:
		return events[0], nil
	}
}

// whereAllowed refuses an open tournament in a channel that no longer takes games.
func (b *shardBot) whereAllowed(run tournamentHandler) tournamentHandler {
	return func(ctx context.Context, c *call, t storage.Tournament) (answer, error) {
		if err := b.stillAllowed(c, t.Channel); err != nil && t.State == tournament.Open {
			return nil, err
		}
		return run(ctx, c, t)
	}
}

func (b *shardBot) joinTournament(ctx context.Context, c *call, t storage.Tournament) (answer, error) {
	v := b.venueAt(c, t.Channel)
	if !t.Threads {
		v.rooms = v.rooms[len(v.rooms)-1:]
	}
	return b.seat(ctx, c, v, seating{t.Settings.Control, [2]ids.Member{c.User.ID}}, func(ctx context.Context, _ host.Place) (answer, error) {
		return reply(view.TournamentJoined(t), b.host.JoinTournament(ctx, c.request, t.ID, c.User.Name, c.Username))
	})
}

func (b *shardBot) askToLeave(ctx context.Context, c *call, t storage.Tournament) (answer, error) {
	if t.State == tournament.Running && hasMember(c, t) {
		return reply(view.ConfirmLeaving(t, c.User.ID))
	}
	return b.leaveTournament(ctx, c, t)
}

func (b *shardBot) leaveTournament(ctx context.Context, c *call, t storage.Tournament) (answer, error) {
	return followOn(view.TournamentLeft(t), b.host.LeaveTournament(ctx, c.request, t.ID))
}

func (b *shardBot) startTournament(ctx context.Context, c *call, t storage.Tournament) (answer, error) {
	return reply(view.TournamentStarted(t), b.host.StartTournament(ctx, c.request, c.byAdmin(), t.ID))
}

func askToCancel(_ context.Context, c *call, t storage.Tournament) (answer, error) {
	switch {
	case t.Over():
		return nil, tournament.ErrOver
	case !isManaged(c, t):
		return nil, host.ErrNotOrganiser
	default:
		return reply(view.ConfirmCancelling(t, c.User.ID))
	}
}

func (b *shardBot) cancelTournament(ctx context.Context, c *call, t storage.Tournament) (answer, error) {
	return followOn(view.TournamentCancelled(t), b.host.CancelTournament(ctx, c.request, c.byAdmin(), t.ID))
}

func showStandings(_ context.Context, c *call, t storage.Tournament) (answer, error) {
	if err := c.reserve(fair.Bytes(len(t.Pairings)) * crosstablePerGame); err != nil {
		return nil, err
	}
	return c.replyWithFiles(view.Standings(t))
}

func standingsFile(_ context.Context, _ *call, t storage.Tournament) (answer, error) {
	return reply(view.StandingsFile(t))
}

func (b *shardBot) tournamentGames(_ context.Context, c *call, t storage.Tournament) (answer, error) {
	var games []game.ID
	for _, p := range t.Pairings {
		if p.Game != 0 {
			games = append(games, p.Game)
		}
	}
	return b.export(t.Settings.Name, view.TournamentGames(t), func(ctx context.Context, add func(storage.Game) error) error {
		for _, id := range games {
			g, err := b.host.Game(ctx, c.Guild, id)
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
