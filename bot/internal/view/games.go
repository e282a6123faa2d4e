package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	gamesPerPage = 10
	accent       = discord.RGB(0xb58863)
)

// Games is one page of a member's games in progress, in the order given.
func Games(games []storage.Game, member, viewer ids.Member, page int, now game.Now) discord.Message {
	if len(games) == 0 {
		if member == viewer {
			return NoGames()
		}
		return say("%s has no games in progress. You could /challenge them.", mentionMember(member))
	}
	shown, page, pages, footer := paged(games, gamesPerPage, page)
	whose, waiting := "your", 0
	if member != viewer {
		whose = "their"
	}
	for _, g := range games {
		if g.Awaits(member) {
			waiting++
		}
	}
	m := say("%s in progress, %d waiting for %s move.", count(len(games), "game"), waiting, whose)
	m.Embeds = []discord.Embed{gameList(shown, member, whose, now)}
	m.Embeds[0].Footer, m.Rows = footer, pager(Control{Verb: TurnPage, Detail: ids.Format(member)}, page, pages)
	return m
}

// ServerGames is one page of all the games in progress in a server.
func ServerGames(games []storage.Game, page int, now game.Now) discord.Message {
	if len(games) == 0 {
		return say("No game is on in this server. Start one with /challenge.")
	}
	shown, page, pages, footer := paged(games, gamesPerPage, page)
	var entries []string
	for _, g := range shown {
		entries = append(entries, joined(" · ", gameLink(g), fmt.Sprintf("move %d", g.Position().MoveNumber()), timeState(g, now)))
	}
	m := say("%s in progress in this server. Open one to watch.", count(len(games), "game"))
	m.Embeds = []discord.Embed{{Text: lines(entries...), Footer: footer, Color: accent}}
	m.Rows = pager(Control{Verb: TurnPage, Detail: "0"}, page, pages)
	return m
}

// NoGames answers a member who has no game in progress.
func NoGames() discord.Message {
	return say("You have no games in progress. Start one with /challenge.")
}

// Digest is the daily DM of the games that wait for a member.
func Digest(waiting []storage.Game, member ids.Member, now game.Now) discord.Message {
	m := say("You have %s waiting for your move.\n%s", count(len(waiting), "game"), small("To stop this daily message, use /settings in the server."))
	m.Embeds = []discord.Embed{gameList(waiting, member, "your", now)}
	if len(waiting) > gamesPerPage {
		m.Embeds[0].Footer = "These are the most urgent. /games in the server has them all."
	}
	return m
}

func gameList(games []storage.Game, member ids.Member, whose string, now game.Now) discord.Embed {
	var entries []string
	for _, g := range games[:min(len(games), gamesPerPage)] {
		side, _ := g.Side(member)
		state := "⏸️ Waiting"
		if g.Awaits(member) {
			state = "▶️ **" + capitalised(whose) + " move**"
		}
		entries = append(entries, joined(" · ", state, gameLinkFor(side, g),
			fmt.Sprintf("%s, move %d", side, g.Position().MoveNumber()), timeState(g, now)))
	}
	return discord.Embed{Text: lines(entries...), Color: accent}
}

func timeState(g storage.Game, now game.Now) string {
	vacation, away := g.Away(g.ToMove(), now.At)
	switch ends, runs := g.Deadline(now.Outages); {
	case g.Home.Trouble != "":
		return "⚠️ on hold, see /board"
	case away && !g.Clock.Overdue:
		return "🏖️ paused until " + date(vacation.Until)
	case runs && g.Clock.Overdue:
		return "out of time"
	case runs:
		return "due " + countdown(ends)
	default:
		return ""
	}
}

// summary tells one game from another between the same players.
func (s Scene) summary() string {
	var control string
	if !s.Terms.Control.IsNone() {
		control = s.Terms.Control.String()
	}
	return joined(" · ", s.lastMoves(2), control, "since "+s.Started.Format("2 Jan 15:04 UTC"))
}

// GameChoices offers games for the autocomplete of a command's game option.
func GameChoices(games []storage.Game, member ids.Member, settings storage.Settings) (choices []discord.Choice) {
	for _, g := range games {
		side, plays := g.Side(member)
		state := "waiting"
		if g.Over() {
			state = "finished"
		} else if g.Awaits(member) {
			state = "your move"
		}
		players := "vs " + plainName(g.Players[side.Other()])
		if !plays {
			players = versus(g.Game)
		}
		label := joined(" · ", players, state, Scene{Game: g, Settings: settings}.summary())
		choices = append(choices, discord.Choice{Label: label, Value: ids.Format(g.ID)})
	}
	return choices
}

// SeveralGames asks for the game option.
func SeveralGames(games int) discord.Message {
	return say("You have %s in progress. Pick one with the `game` option, or use the command in the game's thread.", count(games, "game"))
}
