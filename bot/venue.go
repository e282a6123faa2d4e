package bot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// usualMoves is how many moves a clock for the whole game is taken to be for.
const usualMoves = 40

// venue is a channel in which a game is to begin.
type venue struct {
	channel ids.Channel
	// rooms has a thread of the game's own, if the bot can open one, and then the channel itself.
	rooms []room
}

// room is where moves are written.
type room struct {
	ownThread bool
	needs     discord.Permissions
	slowmode  time.Duration
}

// toWrite is what it takes to read and write in a channel that is no thread.
func toWrite(in discord.Channel) discord.Permissions {
	if in.Kind == discord.VoiceChannel {
		return discord.ViewChannel | discord.SendMessages | discord.Connect
	}
	return discord.ViewChannel | discord.SendMessages
}

const toWriteInThreads = discord.ViewChannel | discord.SendInThreads

func (b *shardBot) venueAt(c *call, channel ids.Channel) venue {
	v := venue{channel: channel}
	if channel == c.Channel && c.Parent != 0 {
		v.rooms = []room{{needs: toWriteInThreads, slowmode: c.Slowmode}}
		return v
	}
	layout, app := b.layouts.Of(c.Guild), c.AppPermissions
	in, _ := layout.Channel(channel)
	if self := b.session.Load().Bot; !c.isIn(channel) {
		// The bot may have more roles than its own, so a thread is at least tried.
		app = discord.Needed | layout.Permissions(in, self, layout.RoleOf(self))
	}
	if in.Kind == discord.TextChannel && app.Has(discord.CreateThreads|discord.SendInThreads) {
		thread := room{ownThread: true, needs: toWriteInThreads}
		if !app.Has(discord.ManageThreads) {
			thread.slowmode = in.ThreadSlowmode
		}
		v.rooms = []room{thread}
	}
	v.rooms = append(v.rooms, room{needs: toWrite(in), slowmode: in.Slowmode})
	return v
}

// freeVenue is where a call came from, except that a game's thread gives way to its channel:
// the thread is that game's own, and threads cannot nest.
func (b *shardBot) freeVenue(ctx context.Context, c *call) (venue, error) {
	_, taken, err := b.host.ThreadGame(ctx, c.Guild, c.Channel)
	if taken {
		return b.venueAt(c, c.Parent), cmp.Or(err, canHostIn(c, c.Parent))
	}
	return b.venueAt(c, c.Channel), err
}

// tooSlowFor reports whether slowmode could take more than half of the time for a move.
func (r room) tooSlowFor(control game.TimeControl) bool {
	return !control.IsNone() && 2*r.slowmode > control.PerMove+control.Initial/usualMoves+control.Increment
}

// anyone stands for a player who is not known yet, and is checked when they are.
func (v venue) anyone() (unknown access) {
	for _, r := range v.rooms {
		unknown.has |= r.needs
	}
	return unknown
}

// place picks the first room in which all of the players can move in time, or tells reader why there is none.
func (v venue) place(control game.TimeControl, reader ids.Member, players ...access) (host.Place, error) {
	var tooSlow, shutOut error
	for _, r := range v.rooms {
		lacking := func(want discord.Permissions) int {
			return slices.IndexFunc(players, func(p access) bool { return !p.has.Has(want) })
		}
		switch i := lacking(r.needs); {
		case i >= 0:
			shutOut = said(view.CannotPlayIn(v.channel, players[i].member, reader, players[i].has.Missing(r.needs)))
		case !r.tooSlowFor(control) || lacking(discord.BypassSlowmode) < 0:
			return host.Place{Channel: v.channel, Threads: r.ownThread}, nil
		case tooSlow == nil:
			tooSlow = said(view.TooSlow(v.channel, r.slowmode, r.ownThread))
		}
	}
	if tooSlow != nil {
		return host.Place{}, tooSlow
	}
	return host.Place{}, shutOut
}

// seating says who is to play, and with what time.
type seating struct {
	control game.TimeControl
	// players may hold the computer, and zero for whoever accepts.
	players [2]ids.Member
}

// seat has begin start a game in a place where both players can move, or else refuses.
func (b *shardBot) seat(ctx context.Context, c *call, v venue, s seating, begin func(context.Context, host.Place) (answer, error)) (answer, error) {
	want := v.anyone().has
	if slices.ContainsFunc(v.rooms, func(r room) bool { return r.tooSlowFor(s.control) }) {
		want |= discord.BypassSlowmode
	}
	var members []ids.Member
	var unknown []access
	for _, p := range s.players {
		if p == 0 {
			unknown = append(unknown, v.anyone())
		} else if p.IsPerson() {
			members = append(members, p)
		}
	}
	return b.withAccess(ctx, c, v.channel, want, members, func(ctx context.Context, known []access) (answer, error) {
		place, err := v.place(s.control, c.User.ID, append(known, unknown...)...)
		if err != nil {
			return nil, err
		}
		return begin(ctx, place)
	})
}
