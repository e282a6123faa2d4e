package record

import (
	"errors"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedChallenge struct {
	ID        uint64    `json:"id,string,omitzero"`
	Version   uint64    `json:"version,omitzero"`
	Guild     uint64    `json:"guild,string,omitzero"`
	From      player    `json:"from,omitzero"`
	To        player    `json:"to,omitzero"`
	Color     string    `json:"color,omitzero"`
	Start     start     `json:"start,omitzero"`
	Given     string    `json:"given_moves,omitzero"`
	Terms     terms     `json:"terms,omitzero"`
	TakesOdds bool      `json:"takes_odds,omitzero"`
	State     string    `json:"state,omitzero"`
	Expires   time.Time `json:"expires,omitzero"`
	Channel   uint64    `json:"channel,string,omitzero"`
	Post      uint64    `json:"post,string,omitzero"`
	Due       time.Time `json:"due,omitzero"`
}

func storeChallenge(c *conversion, ch storage.Challenge) storedChallenge {
	return storedChallenge{
		ID: uint64(ch.ID), Version: uint64(ch.Version), Guild: uint64(ch.Guild),
		From: storePlayer(ch.From), To: storePlayer(ch.To), Color: string(ch.Color),
		Start: storeStart(c, ch.Start), Given: storeGiven(c, ch.Challenge), Terms: storeTerms(ch.Terms), TakesOdds: ch.TakesOdds,
		State: string(ch.State), Expires: ch.Expires.UTC(),
		Channel: uint64(ch.Channel), Post: uint64(ch.Post), Due: ch.Due.UTC(),
	}
}

func storeGiven(c *conversion, ch game.Challenge) string {
	if ch.Given == (chess.Line{}) {
		return ""
	}
	if ch.Given.Start() != ch.Start {
		c.fail(errors.New("its given moves are from another start"))
	}
	return storeMoves(c, ch.Given)
}

func (s storedChallenge) load(c *conversion) storage.Challenge {
	var given chess.Line
	start := s.Start.load(c)
	if s.Given != "" {
		given = loadMoves(c, start, s.Given)
	}
	return storage.Challenge{
		Challenge: game.Challenge{
			ID: game.ID(s.ID), From: s.From.load(), To: s.To.load(), Color: game.ColorChoice(s.Color),
			Start: start, Given: given, Terms: s.Terms.load(), TakesOdds: s.TakesOdds,
			State: game.ChallengeState(s.State), Expires: s.Expires.UTC(),
		},
		Version: storage.Version(s.Version), Guild: ids.Guild(s.Guild),
		Channel: ids.Channel(s.Channel), Post: ids.Message(s.Post), Due: s.Due.UTC(),
	}
}
