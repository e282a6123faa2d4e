package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/render"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Challenge is a challenge's post in the default looks.
func Challenge(c game.Challenge) (discord.Message, error) { return Looks{}.Challenge(c) }

// Challenge is a challenge's post, in whatever state it is.
func (l Looks) Challenge(c game.Challenge) (discord.Message, error) {
	from, subject := name(c.From), "challenge to "+name(c.To)
	if c.To.ID == 0 {
		subject = "challenge" // It was open to anyone, or its invitee has been forgotten.
	}
	switch c.State {
	case game.Declined:
		return say("♟️ %s declined %s's challenge. Maybe another time.", name(c.To), from), nil
	case game.Cancelled:
		return say("♟️ %s cancelled their %s.", from, subject), nil
	case game.Expired:
		return say("♟️ %s's %s has expired. Use /challenge to make a new one.", from, subject), nil
	}
	answer := func(label string, style discord.ButtonStyle, verb Verb) discord.Button {
		return button(label, style, Control{Verb: verb, Game: c.ID})
	}
	call := fmt.Sprintf("♟️ %s wants to play chess. Anyone may accept.", from)
	buttons := []discord.Button{answer("Accept", discord.Success, AcceptChallenge)}
	if c.To.ID != 0 {
		call = fmt.Sprintf("♟️ %s, %s challenges you to a game of chess.", mention(c.To), from)
		buttons = append(buttons, answer("Decline", discord.Plain, DeclineChallenge))
	}
	colors := "random colours"
	switch c.Color {
	case game.AsWhite:
		colors = from + " plays White"
	case game.AsBlack:
		colors = from + " plays Black"
	}
	m := discord.Message{
		Text: lines(call, joined(" · ", terms(c.Terms, c.Start), colors), small("Expires "+countdown(c.Expires))),
		Rows: rows(append(buttons, answer("Cancel", discord.Plain, CancelChallenge))...),
		Ping: ping(c.To),
	}
	if c.Start == chess.Start() {
		return m, nil
	}
	return l.Picture(m, render.Of(c.Start, chess.NoMove))
}

// GamePost is what a challenge's post becomes: a pointer to the game, then its result.
func GamePost(g storage.Game) discord.Message {
	state := "The game is on."
	switch {
	case g.Over():
		state = "**" + Result(g.Game) + "**"
	case g.Home.InThread():
		state = "The game is on in " + channel(g.Home.Channel) + "."
	case g.Home.Channel != 0:
		state = "The game is on, right here."
	}
	var m discord.Message
	call := name
	if g.Round.Tournament != 0 && g.Home.Post == 0 {
		call, m.Ping = mention, ping(g.Players[:]...)
	}
	if g.Home.InThread() && !g.Over() {
		m.Rows = rows(button("Follow", discord.Plain, Control{Verb: Follow, Game: g.ID}))
	}
	m.Text = lines(pairing(g.Game, call), state, small(occasion(g)))
	return m
}

func pairing(g game.Game, call func(game.Player) string) string {
	return fmt.Sprintf("⚪ %s vs ⚫ %s", call(g.Players[chess.White]), call(g.Players[chess.Black]))
}

// occasion says what kind of game it is.
func occasion(g storage.Game) string {
	switch {
	case g.ByVote():
		return fmt.Sprintf("Vote chess · %s for each vote", length(g.Vote.Window))
	case g.Round.Tournament != 0:
		return fmt.Sprintf("%s, round %d · %s", Escape(g.Round.Name), g.Round.Number, terms(g.Terms, g.Line.Start()))
	default:
		return terms(g.Terms, g.Line.Start())
	}
}

// GameStarts says where a game that needs no accepting is played.
func GameStarts(in ids.Channel) discord.Message {
	return say("The game is starting in %s. Have fun!", channel(in))
}

// Following confirms that a member has joined a game's thread.
func Following(g storage.Game) discord.Message {
	return say("You are following %s, which is now in your channel list. Leave the thread to stop.", channel(g.Home.Channel))
}

// CannotFollow points to a game whose thread the bot cannot add a member to.
func CannotFollow(g storage.Game) discord.Message {
	return say("I can't add you to that thread just now. Open %s and join it there.", link("the game", g))
}

// ChallengePosted says where a challenge went that could not be posted in a thread.
func ChallengePosted(in ids.Channel) discord.Message {
	return say("Your challenge is waiting in %s.", channel(in))
}

// RematchWaiting says that a rematch has been offered before.
func RematchWaiting(in ids.Channel) discord.Message {
	return say("There is a rematch already. You'll find it in %s.", channel(in))
}

// RematchBegun answers the second player to ask for a rematch.
func RematchBegun(in ids.Channel) discord.Message {
	return say("You both want a rematch, so it's on! You'll find it in %s.", channel(in))
}

// BotsDoNotPlay refuses a challenge to a bot.
func BotsDoNotPlay() discord.Message {
	return say("Bots can't accept challenges. To play me, use /computer. Or name a member, or leave `opponent` out so that anyone may accept.")
}

// BadFEN says why a position cannot be used.
func BadFEN(cause string) discord.Message {
	return say("I can't use that FEN: %s. Check it and try again.", Escape(discord.Clip(cause, 300)))
}

// Lacking asks for the permissions that the bot needs in a channel.
func Lacking(permissions []string) discord.Message {
	return say("I need %s in this channel to host a game. Ask an admin to allow that, or try another channel.", list(permissions, "and"))
}

func terms(t game.Terms, start chess.Position) string {
	var variant, position, timeout, strict string
	if start.Variant() == chess.Chess960 {
		variant = "Chess960"
	}
	if !start.IsStart() {
		position = "from a set position"
	}
	if t.ClaimTimeout && !t.Control.IsNone() {
		timeout = "a win on time has to be claimed"
	}
	if t.Strict {
		strict = "strict: touch-move, no takebacks"
	}
	rated := "unrated"
	if t.Rated {
		rated = "rated"
	}
	return joined(" · ", capitalised(describeControl(t.Control)), rated, variant, position, timeout, strict)
}
