package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// Board is the message that answers a move. It pings only the player to move.
func Board(s Scene) (discord.Message, error) {
	if s.Over() {
		return finalBoard(s)
	}
	// The clock starts when this message arrives, which is now.
	shown := s.Clock.Shown
	s.Game.Game = s.Show(s.Turn, s.Now.At).Release(s.Now.At)
	call := fmt.Sprintf("%s, your move as %s.", mention(s.mover()), s.ToMove())
	switch {
	case s.mover().ID.IsTeam():
		s.Vote.Ballot.Since, call = s.ballotSince(shown), s.callToVote()
	case s.Position().InCheck():
		call = fmt.Sprintf("%s, you are in check. Your move.", mention(s.mover()))
	}
	return s.looks().Picture(discord.Message{
		Text:    lines(joined(" ", s.news(), call), s.sides(), s.deadline(), s.opponentAway(), s.standing(), small(s.lastTally()), small(s.story()), small(s.howToMove())),
		Rows:    s.actions(),
		Ping:    ping(s.mover()),
		ReplyTo: s.anchor(),
	}, s.diagram(s.ToMove()))
}

// finalBoard pings the player who did not end the game, or both if the clock, an arbiter or a
// conditional move did.
func finalBoard(s Scene) (discord.Message, error) {
	told := []game.Player{s.Players[s.EndedBy.Other()]}
	if s.endedOnTime() || s.Latest.Played > 1 || s.Outcome.Ending == game.Ruled || s.Outcome.Ending == game.Voided {
		told = s.Players[:]
	}
	var mentions []string
	var call string
	for _, player := range told {
		if player.ID.IsPerson() {
			mentions = append(mentions, mention(player))
			call = list(mentions, "and") + ", the game is over."
		}
	}
	var warning string
	if s.Terms.NoFavours && s.Outcome.Ending == game.Unstarted {
		warning = "A player who forfeits a second game is withdrawn from the tournament."
	}
	bottom, won := s.Outcome.Result.Winner()
	if s.Settings.OwnSide {
		bottom = s.ToMove()
	} else if !won {
		bottom = chess.White
	}
	if computer, plays := s.Side(game.Computer); plays {
		bottom = computer.Other()
	}
	return s.looks().Picture(discord.Message{
		Text:    lines(joined(" ", s.news(), "**"+Result(s.Game.Game)+"**"), s.sides(), ratingChanges(s.Game), small(warning), small(s.story()), call),
		Rows:    s.actions(),
		Ping:    ping(told...),
		ReplyTo: s.anchor(),
	}, s.diagram(bottom))
}

// PrivateBoard shows a game from the viewer's side, with its FEN. lacking names the
// permissions that the bot lacks where it was asked.
func PrivateBoard(s Scene, viewer ids.Member, here ids.Channel, lacking []string) (discord.Message, error) {
	side, plays := s.Side(viewer)
	if !plays {
		side = s.ToMove()
	}
	state := fmt.Sprintf("%s to move: %s.", s.ToMove(), name(s.mover()))
	switch {
	case s.Over():
		state = "**" + Result(s.Game.Game) + "**"
	case s.Awaits(viewer):
		state = fmt.Sprintf("Your move as %s.", side)
	}
	var m discord.Message
	var trouble string
	if plays || s.Over() || s.mover().ID.IsTeam() {
		m.Rows = s.actions()
	}
	if (plays || s.mover().ID.IsTeam()) && !s.Over() && s.Home.Trouble != "" {
		trouble = "⚠️ " + troubleCause(s.Game)
		if plays && here != s.Home.Channel {
			m.Rows = append(m.Rows, rows(button("Continue here", discord.Success, Control{Verb: ContinueHere, Game: s.ID}))...)
		} else if here == s.Home.Channel && len(lacking) > 0 {
			trouble = "⚠️ " + Lacking(lacking).Text
		}
	}
	m.Text = lines(joined(" ", s.news(), state), s.sides(), s.deadline(), s.standing(), trouble, small(s.story()), "`"+s.Position().FEN()+"`")
	return s.looks().Picture(m, s.diagram(side))
}

// anchor ties a board to its game's post where several games may share a channel.
func (s Scene) anchor() ids.Message {
	if s.Home.InThread() {
		return 0
	}
	return s.Home.Post
}
