package rounds

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// A page fits an embed even if every name has this length and needs escapes throughout.
const (
	boardsPerPage = 20
	longestName   = 18
)

// roundMessage is a round's post: its first page of pairings, and a way to the rest.
func (f *feature) roundMessage(ctx context.Context, t storage.Tournament, round int) (discord.Message, error) {
	v := f.VoiceIn(t.Guild)
	m, _, err := f.pairingsPage(ctx, v, t, round, reading{})
	buttons := []discord.Button{tournaments.StandingsButton(v, t, discord.Plain)}
	if more := len(boardsOf(t, round)) - boardsPerPage; more > 0 {
		m.Embeds[0].Footer = v.N("rounds.pairings.more", more)
		buttons = append(buttons, v.Button("rounds.all-pairings", discord.Primary, onRound(t, round)))
	}
	m.Rows = chat.Rows(buttons...)
	return m, err
}

func onRound(t storage.Tournament, round int) chat.Control {
	c := tournaments.On(t, pairingsVerb)
	c.Detail = strconv.Itoa(round)
	return c
}

// showPairings opens at the page with the reader's game, and turns to any other.
func (f *feature) showPairings(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error) {
	number, _, turned := strings.Cut(c.Control.Detail, ":")
	round, _ := strconv.Atoi(number)
	if len(boardsOf(t, round)) == 0 {
		return nil, c.Refuse("rounds.no-such-round")
	}
	r := reading{member: c.User.ID, page: int(c.Control.Serial)}
	if !turned {
		r.page = max(slices.IndexFunc(boardsOf(t, round), func(p tournament.Pairing) bool { return r.plays(t, p) }), 0) / boardsPerPage
	}
	m, page, err := f.pairingsPage(ctx, c.Voice, t, round, r)
	m.Embeds[0].Footer, m.Rows = c.PageFooter(page), c.Pager(onRound(t, round), page)
	return chat.FollowOn(m, err)
}

func (r reading) plays(t storage.Tournament, p tournament.Pairing) bool {
	white, black := t.Players(p)
	return r.isOf(white) || r.isOf(black)
}

func (f *feature) pairingsPage(ctx context.Context, v chat.Voice, t storage.Tournament, round int, r reading) (m discord.Message, _ chat.Page, err error) {
	boards := boardsOf(t, round)
	shown, page := chat.Paged(boards, boardsPerPage, r.page)
	var lines []string
	for i, p := range shown {
		var g storage.Game
		if g, err = f.Game(ctx, t.Guild, p.Game); err != nil {
			break
		}
		line := fmt.Sprintf("`%2d` %s", page.Index*boardsPerPage+i+1, pairingLine(v, t, p))
		if g.Home.InThread() || g.Home.Post != 0 {
			line = v.Linked(line, g)
		}
		if r.plays(t, p) {
			line += tournaments.OwnRow
		}
		lines = append(lines, line)
	}
	if t.Settings.AllAtOnce {
		m.Text = v.N("rounds.pairings.all", len(boards), "Tournament", tournaments.Title(v, t))
	} else {
		m.Text = chat.Lines(v.T("rounds.pairings.round", "Tournament", tournaments.Title(v, t), "Round", strconv.Itoa(round), "Rounds", strconv.Itoa(t.Rounds)), withoutGames(v, t, round))
	}
	if t.State == tournament.Cancelled {
		m.Text = chat.Lines(m.Text, v.T("tournaments.called-off"))
	}
	m.Embeds = []discord.Embed{{Text: chat.Lines(lines...), Color: chat.Accent}}
	return m, page, err
}

// scores are the results that gave points, with White's first.
var scores = map[tournament.Result]string{
	tournament.WhiteWins: "1–0", tournament.BlackWins: "0–1", tournament.Draw: "½–½",
	tournament.BlackForfeits: "1–0", tournament.WhiteForfeits: "0–1", tournament.BothForfeit: "0–0",
}

// pairingLine names White first, and has the result between the players once there is one.
func pairingLine(v chat.Voice, t storage.Tournament, p tournament.Pairing) string {
	name := func(side chess.Color) string {
		return chat.Escape(discord.Clip(v.PlainName(t.Entrants[p.Seats[side]].Player), longestName))
	}
	white, black := name(chess.White), name(chess.Black)
	versus, scored := v.T("chat.versus", "White", white, "Black", black), white+" "+chat.Bold(scores[p.Result])+" "+black
	switch p.Result {
	case tournament.Pending:
		return versus
	case tournament.Void:
		return versus + " · " + v.T("rounds.pairings.void")
	case tournament.WhiteForfeits, tournament.BlackForfeits, tournament.BothForfeit:
		return scored + " · " + v.T("rounds.pairings.forfeit")
	default:
		return scored
	}
}

// withoutGames tells of the players who have no game in a round.
func withoutGames(v chat.Voice, t storage.Tournament, round int) string {
	paired := map[tournament.Seat]tournament.Pairing{}
	for _, p := range t.Pairings {
		if p.Round == round {
			paired[p.Seats[chess.White]], paired[p.Seats[chess.Black]] = p, p
		}
	}
	var notes []string
	var unopposed []game.Player
	struck := t.Struck()
	for seat, e := range t.Entrants {
		switch p, has := paired[tournament.Seat(seat)]; {
		case e.Withdrawn || p.Game != 0:
		case e.Bye == round:
			notes = append(notes, v.T("rounds.bye", "Player", v.Name(e.Player)))
		case !has || slices.Contains(struck, p.Seats[chess.White]) || slices.Contains(struck, p.Seats[chess.Black]):
			notes = append(notes, v.T("rounds.sits-out", "Player", v.Name(e.Player)))
		default:
			unopposed = append(unopposed, e.Player)
		}
	}
	if len(unopposed) > 0 {
		notes = append(notes, v.N("rounds.unopposed", len(unopposed), "Players", tournaments.Names(v, unopposed, v.Name)))
	}
	return chat.Lines(notes...)
}
