package chat

import (
	"cmp"
	"context"
	"slices"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/i18n"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// Venue is a channel in which a game is to begin.
type Venue struct {
	channel ids.Channel
	// Rooms has a thread of the game's own, if the bot can open one, and then the channel itself.
	Rooms []Room
}

// Room is where moves are written.
type Room struct {
	OwnThread bool
	Needs     discord.Permissions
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

// VenueAt returns a channel as a place for a game.
func (b *Shard) VenueAt(c *Call, channel ids.Channel) Venue {
	v := Venue{channel: channel}
	if channel == c.Channel && c.Parent != 0 {
		v.Rooms = []Room{{Needs: toWriteInThreads, slowmode: c.Slowmode}}
		return v
	}
	layout, app := b.Layouts.Of(c.Guild), c.AppPermissions
	in, _ := layout.Channel(channel)
	if self := b.Session().Bot; !c.IsIn(channel) {
		// The bot may have more roles than its own, so a thread is at least tried.
		app = discord.Needed | layout.Permissions(in, self, layout.RoleOf(self))
	}
	if in.Kind == discord.TextChannel && app.Has(discord.CreateThreads|discord.SendInThreads) {
		thread := Room{OwnThread: true, Needs: toWriteInThreads}
		if !app.Has(discord.ManageThreads) {
			thread.slowmode = in.ThreadSlowmode
		}
		v.Rooms = []Room{thread}
	}
	v.Rooms = append(v.Rooms, Room{Needs: toWrite(in), slowmode: in.Slowmode})
	return v
}

// FreeVenue is where a call came from, except that a game's thread gives way to its channel:
// the thread is that game's own, and threads cannot nest.
func (b *Shard) FreeVenue(ctx context.Context, c *Call) (Venue, error) {
	_, taken, err := b.ThreadGame(ctx, c.Guild, c.Channel)
	if taken {
		return b.VenueAt(c, c.Parent), cmp.Or(err, c.CanHostIn(c.Parent))
	}
	return b.VenueAt(c, c.Channel), err
}

// TooSlowFor reports whether slowmode could take more than half of the time for a move.
func (r Room) TooSlowFor(control game.TimeControl) bool {
	return !control.IsNone() && 2*r.slowmode > control.Pace()
}

// Anyone stands for a player who is not known yet, and is checked when they are.
func (v Venue) Anyone() (unknown Access) {
	for _, r := range v.Rooms {
		unknown.Has |= r.Needs
	}
	return unknown
}

// Place picks the first room in which all of the players can move in time, or tells the caller why there is none.
func (v Venue) Place(c *Call, control game.TimeControl, players ...Access) (host.Place, error) {
	var tooSlow, shutOut error
	for _, r := range v.Rooms {
		lacking := func(want discord.Permissions) int {
			return slices.IndexFunc(players, func(p Access) bool { return !p.Has.Has(want) })
		}
		switch i := lacking(r.Needs); {
		case i >= 0:
			id := i18n.ID("venue.player-lacks")
			if players[i].member == c.User.ID {
				id = "venue.you-lack"
			}
			shutOut = c.Refuse(id, "Player", c.MentionMember(players[i].member), "Permissions", c.permissions(players[i].Has.Missing(r.Needs)), "Channel", MentionChannel(v.channel))
		case !r.TooSlowFor(control) || lacking(discord.BypassSlowmode) < 0:
			return host.Place{Channel: v.channel, Threads: r.OwnThread}, nil
		case tooSlow == nil:
			id := i18n.ID("venue.too-slow")
			if r.OwnThread {
				id = "venue.threads-too-slow"
			}
			tooSlow = c.Refuse(id, "Channel", MentionChannel(v.channel), "Wait", c.Duration(r.slowmode))
		}
	}
	return host.Place{}, cmp.Or(tooSlow, shutOut)
}

// Seating says who is to play, and with what time.
type Seating struct {
	Control game.TimeControl
	// Players may hold the computer, and zero for whoever accepts.
	Players [2]ids.Member
}

// Seat has begin start a game in a place where both players can move, or else refuses.
func (b *Shard) Seat(ctx context.Context, c *Call, v Venue, s Seating, begin func(context.Context, host.Place) (Answer, error)) (Answer, error) {
	want := v.Anyone().Has
	if slices.ContainsFunc(v.Rooms, func(r Room) bool { return r.TooSlowFor(s.Control) }) {
		want |= discord.BypassSlowmode
	}
	var members []ids.Member
	var unknown []Access
	for _, p := range s.Players {
		if p == 0 {
			unknown = append(unknown, v.Anyone())
		} else if p.IsPerson() {
			members = append(members, p)
		}
	}
	return b.WithAccess(ctx, c, v.channel, want, members, func(ctx context.Context, known []Access) (Answer, error) {
		place, err := v.Place(c, s.Control, append(known, unknown...)...)
		if err != nil {
			return nil, err
		}
		return begin(ctx, place)
	})
}

// SeatingOf returns the seating for a challenge's game.
func SeatingOf(c game.Challenge) Seating {
	return Seating{c.Terms.Control, [2]ids.Member{c.From.ID, c.To.ID}}
}
