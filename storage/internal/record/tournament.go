package record

import (
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedTournament struct {
	ID       uint64             `json:"id,string,omitzero"`
	Version  uint64             `json:"version,omitzero"`
	Guild    uint64             `json:"guild,string,omitzero"`
	Settings tournamentSettings `json:"settings,omitzero"`
	State    string             `json:"state,omitzero"`
	Entrants []entrant          `json:"entrants,omitempty"`
	Pairings []pairing          `json:"pairings,omitempty"`
	Round    int                `json:"round,omitzero"`
	Rounds   int                `json:"rounds,omitzero"`
	Scoring  string             `json:"closed_with,omitzero"`

	NextRound time.Time `json:"next_round,omitzero"`
	Created   time.Time `json:"created,omitzero"`
	Started   time.Time `json:"started,omitzero"`
	Ended     time.Time `json:"ended,omitzero"`
	Due       time.Time `json:"due,omitzero"`

	Plan tournamentPlan `json:"plan,omitzero"`

	Organiser uint64 `json:"organiser,string,omitzero"`
	Rated     bool   `json:"rated,omitzero"`
	Channel   uint64 `json:"channel,string,omitzero"`
	Threads   bool   `json:"threads,omitzero"`
	Post      uint64 `json:"post,string,omitzero"`
	Stale     bool   `json:"stale,omitzero"`
}

type tournamentSettings struct {
	Name       string        `json:"name,omitzero"`
	Format     string        `json:"format,omitzero"`
	Control    control       `json:"control,omitzero"`
	Double     bool          `json:"double,omitzero"`
	AllAtOnce  bool          `json:"all_at_once,omitzero"`
	Rounds     int           `json:"rounds,omitzero"`
	Break      time.Duration `json:"break_ns,omitzero"`
	Variant    string        `json:"variant,omitzero"`
	MaxPlayers int           `json:"max_players,omitzero"`
	Length     time.Duration `json:"length_ns,omitzero"`
	Teams      [2]team       `json:"teams,omitzero"`
}

type team struct {
	ID   uint64 `json:"id,string,omitzero"`
	Name string `json:"name,omitzero"`
}

func storeTeam(t tournament.Team) team { return team{uint64(t.ID), t.Name} }

func (t team) load() tournament.Team {
	return tournament.Team{ID: tournament.TeamID(t.ID), Name: t.Name}
}

type entrant struct {
	Player    player `json:"player,omitzero"`
	Rating    int    `json:"rating,omitzero"`
	Withdrawn bool   `json:"withdrawn,omitzero"`
	Bye       int    `json:"bye,omitzero"`
	Username  string `json:"username,omitzero"`
	Presence  string `json:"presence,omitzero"`
	Missed    int    `json:"missed,omitzero"`
	RoundsOff uint32 `json:"rounds_off,omitzero"`
	Unpaired  uint32 `json:"unpaired,omitzero"`
	Out       int    `json:"out,omitzero"`
	Team      uint64 `json:"team,string,omitzero"`
}

type pairing struct {
	ID     int    `json:"id"`
	Round  int    `json:"round"`
	White  int    `json:"white"`
	Black  int    `json:"black"`
	Result string `json:"result,omitzero"`
	Game   uint64 `json:"game,string,omitzero"`
}

func storeTournament(c *conversion, t storage.Tournament) storedTournament {
	s := t.Settings
	return storedTournament{
		ID: uint64(t.ID), Version: uint64(t.Version), Guild: uint64(t.Guild), State: string(t.State), Round: t.Round, Rounds: t.Rounds,
		Scoring: string(t.ClosedWith), Plan: storeTournamentPlan(t.Plan),
		Settings: tournamentSettings{
			Name: s.Name, Format: string(s.Format), Control: storeControl(s.Control),
			Double: s.Double, AllAtOnce: s.AllAtOnce, Rounds: s.Rounds, Break: s.Break, MaxPlayers: s.MaxPlayers, Length: s.Length,
			Variant: variantNames.name(c, s.Variant),
			Teams:   [2]team{storeTeam(s.Teams[0]), storeTeam(s.Teams[1])},
		},
		Entrants: each(t.Entrants, func(e tournament.Entrant) entrant {
			return entrant{
				storePlayer(e.Player), e.Rating, e.Withdrawn, e.Bye, e.Username, string(e.Presence),
				e.Missed, uint32(e.RoundsOff), uint32(e.Unpaired), e.Out, uint64(e.Team),
			}
		}),
		Pairings: each(t.Pairings, func(p tournament.Pairing) pairing {
			return pairing{int(p.ID), p.Round, int(p.Seats[chess.White]), int(p.Seats[chess.Black]), string(p.Result), uint64(p.Game)}
		}),
		NextRound: t.NextRound.UTC(), Created: t.Created.UTC(), Started: t.Started.UTC(), Ended: t.Ended.UTC(), Due: t.Due.UTC(),
		Organiser: uint64(t.Organiser), Rated: t.Rated, Channel: uint64(t.Channel), Threads: t.Threads, Post: uint64(t.Post), Stale: t.Stale,
	}
}

func (t storedTournament) load(c *conversion) storage.Tournament {
	s := t.Settings
	return storage.Tournament{
		Tournament: tournament.Tournament{
			ID: tournament.ID(t.ID), State: tournament.State(t.State), Round: t.Round, Rounds: t.Rounds, ClosedWith: tournament.Scoring(t.Scoring),
			Settings: tournament.Settings{
				Name: s.Name, Format: tournament.Format(s.Format), Control: s.Control.load(),
				Double: s.Double, AllAtOnce: s.AllAtOnce, Rounds: s.Rounds, Break: s.Break, MaxPlayers: s.MaxPlayers, Length: s.Length,
				Variant: variantNames.value(c, s.Variant),
				Teams:   [2]tournament.Team{s.Teams[0].load(), s.Teams[1].load()},
			},
			Entrants: each(t.Entrants, entrant.load), Pairings: each(t.Pairings, pairing.load),
			NextRound: t.NextRound.UTC(), Created: t.Created.UTC(), Started: t.Started.UTC(), Ended: t.Ended.UTC(),
		},
		Version: storage.Version(t.Version), Guild: ids.Guild(t.Guild), Organiser: ids.Member(t.Organiser), Rated: t.Rated,
		Channel: ids.Channel(t.Channel), Threads: t.Threads, Post: ids.Message(t.Post), Stale: t.Stale, Due: t.Due.UTC(), Plan: t.Plan.load(c),
	}
}

func (e entrant) load() tournament.Entrant {
	return tournament.Entrant{
		Player: e.Player.load(), Rating: e.Rating, Withdrawn: e.Withdrawn, Bye: e.Bye, Username: e.Username, Presence: tournament.Presence(e.Presence),
		Missed: e.Missed, RoundsOff: tournament.RoundSet(e.RoundsOff), Unpaired: tournament.RoundSet(e.Unpaired), Out: e.Out, Team: tournament.TeamID(e.Team),
	}
}

func (p pairing) load() tournament.Pairing {
	return tournament.Pairing{
		ID: tournament.PairingID(p.ID), Round: p.Round, Result: tournament.Result(p.Result), Game: game.ID(p.Game),
		Seats: [2]tournament.Seat{chess.White: tournament.Seat(p.White), chess.Black: tournament.Seat(p.Black)},
	}
}

type round struct {
	Tournament uint64    `json:"tournament,string,omitzero"`
	Pairing    int       `json:"pairing,omitzero"`
	Name       string    `json:"name,omitzero"`
	Number     int       `json:"number,omitzero"`
	League     uint64    `json:"league,string,omitzero"`
	Season     int       `json:"season,omitzero"`
	Division   int       `json:"division,omitzero"`
	RoundOf    int       `json:"round_of,omitzero"`
	Replay     bool      `json:"replay,omitzero"`
	Board      int       `json:"board,omitzero"`
	Teams      [2]string `json:"teams,omitzero"`
}

func storeRound(r storage.Round) round {
	return round{uint64(r.Tournament), int(r.Pairing), r.Name, r.Number, uint64(r.League), r.Season, r.Division, r.RoundOf, r.Replay, r.Board, r.Teams}
}

func (r round) load() storage.Round {
	return storage.Round{
		Tournament: tournament.ID(r.Tournament), Pairing: tournament.PairingID(r.Pairing), Name: r.Name, Number: r.Number,
		League: ids.Event(r.League), Season: r.Season, Division: r.Division,
		RoundOf: r.RoundOf, Replay: r.Replay, Board: r.Board, Teams: r.Teams,
	}
}
