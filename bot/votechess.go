package bot

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/chess/vote"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (b *shardBot) voteRoutes(r *routes) {
	r.add(command{name: "votechess", description: "Play as a team, by voting on each move", subcommands: []command{
		{name: "start", description: "Set the channel against the computer, or one role against another", run: b.startingGame(b.startVoteGame), options: []option{
			textOption("time", "How long each vote lasts, such as 2min or 6h. The default is 1d", 30),
			kindOption(discord.RoleOption, "team", "The role that may vote. The default is everyone"),
			kindOption(discord.RoleOption, "opponent", "A role to play against. The default is the computer"),
			levelOption(),
			choiceOption("color", "The team's colour. The default is random", string(game.AsWhite), string(game.AsBlack), string(game.ByLot)),
		}},
		{name: "vote", description: "Vote for your team's move", run: b.unlessBarred(b.vote), options: []option{
			textOption("move", "A move, or draw, or resign", 100).required().suggesting(b.suggestVotes),
		}},
	}})
	r.byVerb[view.OpenVote] = b.openBallot
	r.byVerb[view.VotePiece] = b.openBallot
	r.byVerb[view.CastVote] = b.unlessBarred(b.vote)
}

// length reads an option that is a length of time, as a time per move is written.
func (c *call) length(option string, usual time.Duration) (time.Duration, error) {
	text := c.Text(option)
	if text == "" {
		return usual, nil
	}
	for _, spelling := range [...]string{text + "/move", text} {
		if control, err := game.ParseTimeControl(spelling); err == nil && control.IsPerMove() {
			return control.PerMove, nil
		}
	}
	return 0, said(view.BadLength(option))
}

func (b *shardBot) startVoteGame(ctx context.Context, c *call) (_ answer, err error) {
	side := chess.White
	if b.color(c) == game.AsBlack {
		side = chess.Black
	}
	var v host.VoteGame
	if v.Window, err = c.length("time", game.Day); err != nil {
		return nil, err
	}
	team, rival, everyone := c.RoleNamed("team"), c.RoleNamed("opponent"), ids.Role(c.Guild)
	if v.Players[side] = (game.Player{ID: game.Team(side), Name: view.WholeChannel}); team != 0 && team != everyone {
		v.Players[side].Name, v.Roles[side] = c.RoleName("team"), team
	}
	switch other := side.Other(); {
	case rival == 0:
		v.Computer = b.opponent(c)
		v.Players[other] = host.ComputerPlayer(v.Computer.Level)
	case v.Roles[side] == 0 || rival == team || rival == everyone:
		return reply(view.SameTeams())
	default:
		v.Players[other], v.Roles[other] = game.Player{ID: game.Team(other), Name: c.RoleName("opponent")}, rival
	}
	place, shutOut, err := b.seatTeams(ctx, c, v)
	if err != nil {
		return nil, err
	}
	return reply(view.VoteGameStarts(place.Channel, shutOut), b.host.StartVoteGame(ctx, c.request, c.byAdmin(), v, place))
}

// seatTeams prefers a place where the teams can talk. It refuses no team, since buttons work for
// anyone who sees them, even in slowmode, and a member may see them by another role than those in shutOut.
func (b *shardBot) seatTeams(ctx context.Context, c *call, g host.VoteGame) (place host.Place, shutOut []ids.Role, err error) {
	v, err := b.freeVenue(ctx, c)
	if err != nil {
		return place, nil, err
	}
	layout := b.layouts.Of(c.Guild)
	in, known := layout.Channel(cmp.Or(c.Parent, c.Channel))
	voters := []access{v.anyone()}
	for side, role := range g.Roles {
		if !known || !g.Players[side].ID.IsTeam() {
			continue
		}
		if has := layout.Permissions(in, 0, role); has.Has(v.rooms[len(v.rooms)-1].needs) {
			voters = append(voters, access{has: has})
		} else if role != 0 && !has.Has(discord.ViewChannel) {
			shutOut = append(shutOut, role)
		}
	}
	place, err = v.place(game.TimeControl{}, c.User.ID, voters...)
	return place, shutOut, err
}

// voterScene returns the game in which the member can vote now: that of a control or of the
// thread, or else the only one.
func (b *shardBot) voterScene(ctx context.Context, c *call) (view.Scene, error) {
	g, found, err := b.host.ThreadGame(ctx, c.Guild, c.Channel)
	if c.control.Verb != "" {
		if g, err = b.host.Game(ctx, c.Guild, c.control.Game); err == nil && !g.Over() && g.Turn != c.control.Turn() {
			err = vote.ErrClosed
		}
	} else if err == nil && !found {
		g, err = b.onlyVoteGame(ctx, c)
	}
	if err == nil && g.Home.Trouble != "" && c.Kind != discord.Autocomplete {
		_, err = b.host.Look(ctx, c.request, g.ID)
	}
	if err == nil {
		err = host.MayVote(g, c.Roles)
	}
	if err != nil {
		return view.Scene{}, err
	}
	return b.scene(ctx, g, c.User.ID)
}

func (b *shardBot) onlyVoteGame(ctx context.Context, c *call) (storage.Game, error) {
	games, err := b.host.VoteGames(ctx, c.Guild)
	if len(games) > 1 {
		games = slices.DeleteFunc(games, func(g storage.Game) bool { return host.MayVote(g, c.Roles) != nil })
	}
	switch {
	case err != nil || len(games) == 0:
		return storage.Game{}, cmp.Or[error](err, host.ErrNoVote)
	case len(games) > 1:
		return storage.Game{}, said(view.SeveralVotes(games))
	default:
		return games[0], nil
	}
}

func (b *shardBot) openBallot(ctx context.Context, c *call) (answer, error) {
	s, err := b.voterScene(ctx, c)
	if err != nil {
		return nil, err
	}
	if from, err := chess.ParseSquare(c.picked()); err == nil {
		return followOn(view.Ballot(s, c.User.ID, from))
	}
	return reply(view.Ballot(s, c.User.ID, chess.NoSquare))
}

func (b *shardBot) vote(ctx context.Context, c *call) (answer, error) {
	s, err := b.voterScene(ctx, c)
	if err != nil {
		return nil, err
	}
	text, _ := view.WithoutLabel(cmp.Or(c.Text("move"), c.picked(), c.control.Detail))
	choice := vote.Choice{Action: vote.Action(strings.ToLower(strings.TrimSpace(text)))}
	if choice.Action != vote.Draw && choice.Action != vote.Resign {
		reading := readCommanded(s.Position(), text, s.Settings.Notation)
		if reading.Verdict != typed.Play {
			return reply(view.VoteReading(s, reading))
		}
		choice = vote.Choice{Action: vote.Play, Move: reading.Move}
	}
	if s.Game, err = b.host.Vote(ctx, c.request, c.Roles, host.Board{Game: s.ID, Turn: s.Turn}, choice); err != nil {
		return nil, err
	}
	return followOn(view.Ballot(s, c.User.ID, chess.NoSquare))
}

func (b *shardBot) suggestVotes(ctx context.Context, c *call) ([]discord.Choice, error) {
	s, err := b.voterScene(ctx, c)
	if err != nil {
		return nil, err
	}
	return view.VoteChoices(s, c.Text("move")), nil
}
