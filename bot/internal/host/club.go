package host

import (
	"context"
	"slices"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// DefaultControl returns the time control of a game that names none.
func DefaultControl(c storage.Club) game.TimeControl {
	if c.HasControl {
		return c.Control
	}
	return game.TimeControl{PerMove: 3 * game.Day}
}

// VacationAllowance returns a member's vacation in a year.
func VacationAllowance(c storage.Club) time.Duration {
	if c.HasVacation {
		return c.Vacation
	}
	return game.VacationAllowance
}

// SetClub changes how a server runs its games.
func (h *Host) SetClub(ctx context.Context, r Request, change func(*storage.Club) error) (storage.Club, error) {
	s, err := h.editServer(ctx, r.Guild, r.Event, func(_ *draft, s *storage.Server) error { return change(&s.Club) })
	return s.Club, err
}

// disallow takes a deleted channel off the lists, where it would allow nothing.
func (h *Host) disallow(ctx context.Context, guild ids.Guild, channel ids.Channel) error {
	return h.transact(ctx, 0, func(d *draft) error {
		s, err := h.Server(ctx, guild)
		for _, allowed := range [...]*[]ids.Channel{&s.Club.GameChannels, &s.Club.PuzzleChannels} {
			if at := slices.Index(*allowed, channel); at >= 0 {
				*allowed = slices.Delete(*allowed, at, at+1)
				d.Servers = []storage.Server{s}
			}
		}
		return err
	})
}

// noteResultsTrouble keeps why a result could not be posted, if it could not, for the admins.
func (d *draft) noteResultsTrouble(ctx context.Context, n storage.Notice, trouble storage.Trouble) error {
	s, err := d.host.Server(ctx, n.Guild)
	if s.Club.Results == ids.Channel(n.Queue) && s.Club.ResultsTrouble != trouble {
		s.Club.ResultsTrouble = trouble
		d.Servers = append(d.Servers, s)
	}
	return err
}

// GiveBands gives every rated member the role of their band, even one that was given
// before, since Discord may have refused it then.
func (h *Host) GiveBands(ctx context.Context, guild ids.Guild) error {
	members, err := h.Members(ctx, guild)
	members = slices.DeleteFunc(members, func(m storage.Member) bool { return m.Band == 0 && m.Correspondence.Games()+m.Live.Games() == 0 })
	for batch := range slices.Chunk(members, forgetBatch) {
		if err != nil {
			break
		}
		err = h.transact(ctx, 0, func(d *draft) error {
			s, err := h.Server(ctx, guild)
			for i := 0; i < len(batch) && err == nil; i++ {
				var m storage.Member
				m, err = h.Member(ctx, guild, batch[i].ID)
				if band := bandOf(m, s.Club.Bands); band != m.Band {
					d.saveMember(d.giveBand(m, band))
				} else {
					d.changeRole(storage.GrantRole, m)
				}
			}
			return err
		})
	}
	return err
}

// Greet has hello say hello in a server, unless that was done before.
func (h *Host) Greet(guild ids.Guild, hello func(context.Context) error) {
	h.Persist("say hello", func(ctx context.Context) error {
		if s, err := h.Server(ctx, guild); err != nil || s.Greeted || !h.presence.hasJoined(guild) {
			return err
		}
		if err := hello(ctx); err != nil {
			return err
		}
		_, err := h.editServer(ctx, guild, 0, func(d *draft, s *storage.Server) error {
			tenure := s.Tenure
			s.Greeted, tenure.Bot = true, h.privacy.roll.self()
			return d.setTenure(ctx, s, tenure)
		})
		return err
	})
}
