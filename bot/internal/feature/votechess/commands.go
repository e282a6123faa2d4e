package votechess

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/computer"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/chess/vote"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (f *feature) startVoteGame(ctx context.Context, c *chat.Call) (_ chat.Answer, err error) {
	side := chess.White
	if f.DrawColor(c) == game.AsBlack {
		side = chess.Black
	}
	var v VoteGame
	if v.Window, err = c.LengthOption("time", game.Day); err != nil {
		return nil, err
	}
	team, rival, everyone := c.RoleNamed("team"), c.RoleNamed("opponent"), ids.Role(c.Guild)
	if v.Players[side] = (game.Player{ID: game.Team(side), Name: WholeChannel}); team != 0 && team != everyone {
		v.Players[side].Name, v.Roles[side] = c.RoleName("team"), team
	}
	switch other := side.Other(); {
	case rival == 0:
		v.Computer = computer.Opponent(f.Shard, c)
		v.Players[other] = computer.Player(v.Computer.Level)
	case v.Roles[side] == 0 || rival == team || rival == everyone:
		return chat.Reply(SameTeams())
	default:
		v.Players[other], v.Roles[other] = game.Player{ID: game.Team(other), Name: c.RoleName("opponent")}, rival
	}
	place, shutOut, err := f.seatTeams(ctx, c, v)
	if err != nil {
		return nil, err
	}
	return chat.Reply(VoteGameStarts(place.Channel, shutOut), f.StartVoteGame(ctx, c.Request, c.ByAdmin(), v, place))
}

// seatTeams prefers a place where the teams can talk. It refuses no team, since buttons work for
// anyone who sees them, even in slowmode, and a member may see them by another role than those in shutOut.
func (f *feature) seatTeams(ctx context.Context, c *chat.Call, g VoteGame) (place host.Place, shutOut []ids.Role, err error) {
	v, err := f.FreeVenue(ctx, c)
	if err != nil {
		return place, nil, err
	}
	layout := f.Layouts.Of(c.Guild)
	in, known := layout.Channel(cmp.Or(c.Parent, c.Channel))
	voters := []chat.Access{v.Anyone()}
	for side, role := range g.Roles {
		if !known || !g.Players[side].ID.IsTeam() {
			continue
		}
		if has := layout.Permissions(in, 0, role); has.Has(v.Rooms[len(v.Rooms)-1].Needs) {
			voters = append(voters, chat.Access{Has: has})
		} else if role != 0 && !has.Has(discord.ViewChannel) {
			shutOut = append(shutOut, role)
		}
	}
	place, err = v.Place(c, game.TimeControl{}, voters...)
	return place, shutOut, err
}

// voterScene returns the game in which the member can vote now: that of a control or of the
// thread, or else the only one.
func (f *feature) voterScene(ctx context.Context, c *chat.Call) (chat.Scene, error) {
	g, found, err := f.ThreadGame(ctx, c.Guild, c.Channel)
	if c.Control.Verb != "" {
		if g, err = f.Game(ctx, c.Guild, c.Control.Game); err == nil && !g.Over() && g.Turn != c.Control.Turn() {
			err = vote.ErrClosed
		}
	} else if err == nil && !found {
		g, err = f.onlyVoteGame(ctx, c)
	}
	if err == nil && g.Home.Trouble != "" && c.Kind != discord.Autocomplete {
		_, err = f.Host.Look(ctx, c.Request, g.ID)
	}
	if err == nil {
		err = MayVote(g, c.Roles)
	}
	if err != nil {
		return chat.Scene{}, err
	}
	return f.Scene(ctx, c, g)
}

func (f *feature) onlyVoteGame(ctx context.Context, c *chat.Call) (storage.Game, error) {
	games, err := f.voteGames(ctx, c.Guild)
	if len(games) > 1 {
		games = slices.DeleteFunc(games, func(g storage.Game) bool { return MayVote(g, c.Roles) != nil })
	}
	switch {
	case err != nil || len(games) == 0:
		return storage.Game{}, cmp.Or[error](err, ErrNoVote)
	case len(games) > 1:
		return storage.Game{}, chat.Said(SeveralVotes(games))
	default:
		return games[0], nil
	}
}

func (f *feature) openBallot(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, err := f.voterScene(ctx, c)
	if err != nil {
		return nil, err
	}
	if from, err := chess.ParseSquare(c.Picked()); err == nil {
		return chat.FollowOn(Ballot(s, c.User.ID, from))
	}
	return chat.Reply(Ballot(s, c.User.ID, chess.NoSquare))
}

func (f *feature) vote(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	s, err := f.voterScene(ctx, c)
	if err != nil {
		return nil, err
	}
	text, _ := chat.TODO.WithoutLabel(cmp.Or(c.Text("move"), c.Picked(), c.Control.Detail))
	choice := vote.Choice{Action: vote.Action(strings.ToLower(strings.TrimSpace(text)))}
	if choice.Action != vote.Draw && choice.Action != vote.Resign {
		reading := chat.ReadCommanded(s.Position(), text, s.Notation)
		if reading.Verdict != typed.Play {
			return chat.Reply(VoteReading(s, reading))
		}
		choice = vote.Choice{Action: vote.Play, Move: reading.Move}
	}
	if s.Game, err = f.Vote(ctx, c.Request, c.Roles, host.Board{Game: s.ID, Turn: s.Turn}, choice); err != nil {
		return nil, err
	}
	return chat.FollowOn(Ballot(s, c.User.ID, chess.NoSquare))
}

func (f *feature) suggestVotes(ctx context.Context, c *chat.Call) ([]discord.Choice, error) {
	s, err := f.voterScene(ctx, c)
	if err != nil {
		return nil, err
	}
	return VoteChoices(s, c.Text("move")), nil
}

// VoteGameStarts says where a vote game is played, and which teams' roles do not open that channel.
func VoteGameStarts(in ids.Channel, shutOut []ids.Role) discord.Message {
	m := chat.TODO.Say("chat.game-starts", "Channel", chat.MentionChannel(in))
	for _, role := range shutOut {
		m.Text = chat.Lines(m.Text, fmt.Sprintf("⚠️ The role %s doesn't let its members see that channel. Check that they can, or they will miss the vote.", chat.MentionRole(role)))
	}
	return m
}
