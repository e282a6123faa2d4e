package tournaments

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/internal/words"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Handler serves a command or a button about one tournament.
type Handler func(context.Context, *chat.Call, storage.Tournament) (chat.Answer, error)

// Suits reports whether a command that names no tournament could mean this one.
type Suits func(*chat.Call, storage.Tournament) bool

// WhichOption is the option by which a command names its tournament.
func WhichOption(shard *chat.Shard) chat.Option {
	return chat.TextOption("tournament", 100).Suggesting((&feature{Shard: shard}).suggest)
}

// recent returns those that are not over, and then the latest that are.
func (f *feature) recent(ctx context.Context, guild ids.Guild) ([]storage.Tournament, error) {
	current, err := f.Store.Tournaments(ctx, guild, false, 0)
	past, pastErr := f.Store.Tournaments(ctx, guild, true, discord.MaxChoices)
	return append(current, past...), errors.Join(err, pastErr)
}

func (f *feature) suggest(ctx context.Context, c *chat.Call) (choices []discord.Choice, _ error) {
	events, err := f.recent(ctx, c.Guild)
	for _, t := range events {
		choices = append(choices, discord.Choice{Label: label(c, t), Value: ids.Format(t.ID)})
	}
	return chat.Matching(choices, c.Text("tournament")), err
}

func label(c *chat.Call, t storage.Tournament) string {
	name, state := discord.Clip(chat.Plain(t.Settings.Name), 60), c.T("tournaments.state."+i18n.ID(t.State))
	return name + " · " + state + " · " + words.Date(c.Printer, cmp.Or(t.Started, t.Plan.Starts, t.Created), "2 Jan 2006")
}

func isManaged(c *chat.Call, t storage.Tournament) bool {
	return c.ByAdmin() || t.Organiser == c.User.ID
}

func isOpen(c *chat.Call, t storage.Tournament) bool {
	return t.State == tournament.Open && isManaged(c, t)
}

func isOn(_ *chat.Call, t storage.Tournament) bool { return !t.Over() }

func isHere(c *chat.Call, t storage.Tournament) bool { return c.IsIn(t.Channel) }

// forStandings puts one that has just finished before one that waits for its start time, as the next of its series is.
var forStandings = []Suits{
	func(_ *chat.Call, t storage.Tournament) bool { return t.State == tournament.Running },
	func(_ *chat.Call, t storage.Tournament) bool {
		return !t.Over() && (t.Plan.CheckingIn || !isScheduled(t))
	},
	func(c *chat.Call, t storage.Tournament) bool {
		return t.State == tournament.Finished && c.ID.Time().Sub(t.Ended) < 7*game.Day
	},
	isOn,
	func(_ *chat.Call, t storage.Tournament) bool { return t.Begun() },
	isHere,
}

// HasMember reports whether the caller plays in a tournament.
func HasMember(c *chat.Call, t storage.Tournament) bool { return t.Has(c.User.ID) }

// Serve serves the tournament that a control or the option names. Failing that, it
// narrows the choice to those that are on, that suit, and that are in this channel.
func Serve(shard *chat.Shard, run Handler, suits Suits) chat.Handler {
	return (&feature{Shard: shard}).serve(run, isOn, suits, isHere)
}

// serve narrows the choice by each preference in turn that leaves something.
func (f *feature) serve(run Handler, preferences ...Suits) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		named := strings.TrimSpace(c.Text("tournament"))
		id, _ := ids.Parse[tournament.ID](named)
		t, err := Find(ctx, f.Store, c.Guild, cmp.Or(tournament.ID(c.Control.Game), id))
		if c.Control.Verb == "" && errors.Is(err, errNoTournament) {
			t, err = f.meant(ctx, c, named, preferences)
		}
		if err != nil {
			return nil, err
		}
		return run(ctx, c, t)
	}
}

func (f *feature) meant(ctx context.Context, c *chat.Call, named string, preferences []Suits) (storage.Tournament, error) {
	turn, err := f.Lookups.Borrow(ctx, c.Request.Asker(), 1)
	if err != nil {
		return storage.Tournament{}, err
	}
	defer turn.Return()
	events, err := f.recent(ctx, c.Guild)
	events = slices.DeleteFunc(events, func(t storage.Tournament) bool {
		return named != "" && !strings.EqualFold(t.Settings.Name, named) && !strings.HasPrefix(named, t.Settings.Name+" · ")
	})
	// Discord sends a choice's label in place of its value once the member has touched the text.
	labelled := func(c *chat.Call, t storage.Tournament) bool { return named != "" && named == label(c, t) }
	for _, suits := range append([]Suits{labelled}, preferences...) {
		if fits := func(t storage.Tournament) bool { return suits == nil || suits(c, t) }; slices.ContainsFunc(events, fits) {
			events = slices.DeleteFunc(events, func(t storage.Tournament) bool { return !fits(t) })
		}
	}
	switch {
	case err != nil || len(events) == 0:
		return storage.Tournament{}, cmp.Or[error](err, errNoTournament)
	case len(events) > 1 && !events[0].Over():
		return storage.Tournament{}, c.Refuse("tournaments.several")
	default:
		return events[0], nil
	}
}

// whereAllowed refuses an open tournament in a channel that no longer takes games.
func (f *feature) whereAllowed(run Handler) Handler {
	return func(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
		if err := f.StillAllowed(c, t.Channel); err != nil && t.State == tournament.Open {
			return nil, err
		}
		return run(ctx, c, t)
	}
}
