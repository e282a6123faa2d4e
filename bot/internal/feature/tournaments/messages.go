package tournaments

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// The verbs of tournaments, whose ID stands in the place of a game's.
const (
	JoinTournament  chat.Verb = "join"
	AskToLeave      chat.Verb = "leave"
	ConfirmLeave    chat.Verb = "leave!"
	StartTournament chat.Verb = "start"
	ConfirmCancel   chat.Verb = "calloff!"
	ShowStandings   chat.Verb = "standings"
	TournamentPGN   chat.Verb = "eventpgn"
	TournamentCSV   chat.Verb = "eventcsv"
)

// mostNamed bounds the players that one line of a message lists.
const mostNamed = 16

// Tournament returns the tournament that a control names.
func Tournament(c chat.Control) tournament.ID { return tournament.ID(c.Game) }

func onTournament(t storage.Tournament, label string, style discord.ButtonStyle, verb chat.Verb) discord.Button {
	return chat.Button(label, style, chat.Control{Verb: verb, Game: game.ID(t.ID)})
}

func title(t storage.Tournament) string {
	return "**" + cmp.Or(chat.Escape(t.Settings.Name), "Tournament") + "**"
}

func names(players []game.Player) string {
	var words []string
	for _, p := range players[:min(len(players), mostNamed)] {
		words = append(words, chat.TODO.Name(p))
	}
	if more := len(players) - len(words); more > 0 {
		words = append(words, fmt.Sprintf("%d more", more))
	}
	return chat.List(words, "and")
}

func format(t storage.Tournament) string {
	s, rounds, together := t.Settings, "", ""
	kind := "Round robin"
	switch {
	case s.Format == tournament.Swiss:
		kind = "Swiss"
	case s.Double:
		kind = "Double round robin"
	}
	if n := t.Rounds; n > 0 || s.Rounds > 0 {
		if n == 0 {
			n = s.Rounds
		}
		rounds = chat.Count(n, "round")
	}
	if s.AllAtOnce {
		together = "all at once"
	}
	return chat.Joined(" · ", chat.Joined(", ", kind, rounds, together), chat.TODO.TermsLine(game.Terms{Control: s.Control, Rated: t.Rated}, chess.Start()))
}

// TournamentPost is a tournament's post, in whatever state it is.
func TournamentPost(t storage.Tournament) discord.Message {
	var players []game.Player
	for _, e := range t.Entrants {
		if !e.Withdrawn {
			players = append(players, e.Player)
		}
	}
	field := "Nobody has joined yet."
	if len(players) > 0 {
		field = chat.Count(len(players), "player") + ": " + names(players)
	}
	var m discord.Message
	var state string
	switch t.State {
	case tournament.Open:
		state = chat.Small(fmt.Sprintf("Press Join to play. %s starts it.", organiser(t)))
		m.Rows = chat.Rows(onTournament(t, "Join", discord.Success, JoinTournament), onTournament(t, "Leave", discord.Plain, AskToLeave),
			onTournament(t, "Start", discord.Plain, StartTournament))
	case tournament.Cancelled:
		field, state = "", "It was called off."
	default:
		state, m.Rows = stage(t), chat.Rows(onTournament(t, "Standings", discord.Primary, ShowStandings))
	}
	m.Text = chat.Lines("🏆 "+title(t), format(t), field, state)
	return m
}

func organiser(t storage.Tournament) string {
	if t.Organiser == 0 {
		return "An admin"
	}
	return chat.TODO.MentionMember(t.Organiser) + " or an admin"
}

// stage says how far a tournament that has started has come.
func stage(t storage.Tournament) string {
	switch {
	case t.State == tournament.Cancelled:
		return "It was called off."
	case t.State == tournament.Finished:
		return winners(t)
	case t.Settings.AllAtOnce:
		return "The games are on."
	case !t.NextRound.IsZero():
		return fmt.Sprintf("Round %d of %d begins %s.", t.Round+1, t.Rounds, chat.Countdown(t.NextRound))
	default:
		return fmt.Sprintf("Round %d of %d is on.", t.Round, t.Rounds)
	}
}

// TournamentNotice words a notice about a tournament, for its channel.
func TournamentNotice(t storage.Tournament, kind game.NoticeKind) (discord.Message, error) {
	switch {
	case kind == storage.UpdateTournament:
		return TournamentPost(t), nil
	case kind == storage.RoundBegun && t.Settings.AllAtOnce:
		return chat.Say("🏆 %s begins, with all %s at once. Good luck!", title(t), chat.Count(len(t.Pairings), "game")), nil
	case kind == storage.RoundBegun:
		return discord.Message{Text: chat.Lines(fmt.Sprintf("🏆 %s: round %d of %d begins.", title(t), t.Round, t.Rounds), withoutGames(t))}, nil
	case kind == storage.RoundOver:
		m := chat.Say("🏆 %s: round %d is over. The next begins %s.", title(t), t.Round, chat.Countdown(t.NextRound))
		m.Rows = chat.Rows(onTournament(t, "Standings", discord.Plain, ShowStandings))
		return m, nil
	case t.State == tournament.Cancelled:
		return chat.Say("🏆 %s was called off. Games in progress go on as ordinary ones.", title(t)), nil
	case kind == storage.TournamentOver:
		return Standings(t)
	default:
		return discord.Message{}, fmt.Errorf("no wording for a notice of kind %q", kind)
	}
}

// withoutGames tells of the players who have no game in the present round.
func withoutGames(t storage.Tournament) string {
	var notes []string
	var unopposed []game.Player
	struck := t.Struck()
	for seat, e := range t.Entrants {
		at := slices.IndexFunc(t.Pairings, func(p tournament.Pairing) bool {
			return p.Round == t.Round && slices.Contains(p.Seats[:], tournament.Seat(seat))
		})
		switch {
		case e.Withdrawn:
		case e.Bye == t.Round:
			notes = append(notes, chat.TODO.Name(e.Player)+" has a bye, and gets a point.")
		case at < 0 || slices.Contains(struck, t.Pairings[at].Seats[chess.White]) || slices.Contains(struck, t.Pairings[at].Seats[chess.Black]):
			notes = append(notes, chat.TODO.Name(e.Player)+" sits this round out.")
		case t.Pairings[at].Game == 0:
			unopposed = append(unopposed, e.Player)
		}
	}
	if len(unopposed) > 0 {
		notes = append(notes, "A win by forfeit goes to "+names(unopposed)+".")
	}
	return chat.Lines(notes...)
}

// TournamentChoices offers tournaments for autocomplete.
func TournamentChoices(events []storage.Tournament) (choices []discord.Choice) {
	for _, t := range events {
		label := fmt.Sprintf("%s · %s · %s", discord.Clip(chat.Plain(t.Settings.Name), 60), t.State, t.Created.Format("2 Jan 2006"))
		choices = append(choices, discord.Choice{Label: label, Value: ids.Format(t.ID)})
	}
	return choices
}

// SeveralTournaments asks for the tournament option.
func SeveralTournaments() discord.Message {
	return chat.Say("More than one tournament could be meant. Pick one with the `tournament` option.")
}

// TournamentOpened confirms a new tournament.
func TournamentOpened(in ids.Channel) discord.Message {
	return chat.Say("Your tournament is open in %s. Press **Join** if you want to play too, and **Start** once everyone is in.", chat.MentionChannel(in))
}

// TournamentJoined confirms an entry.
func TournamentJoined(t storage.Tournament) discord.Message {
	return chat.Say("You're in %s! I'll ping you when your first game starts.", title(t))
}

// TournamentStarted confirms the start.
func TournamentStarted(t storage.Tournament) discord.Message {
	return chat.Say("%s has started. The games are opening in %s.", title(t), chat.MentionChannel(t.Channel))
}

// TournamentLeft confirms a withdrawal.
func TournamentLeft(t storage.Tournament) discord.Message {
	return chat.Say("You have left %s.", title(t))
}

// TournamentCancelled confirms a cancellation.
func TournamentCancelled(t storage.Tournament) discord.Message {
	return chat.Say("%s is called off.", title(t))
}

// ConfirmLeaving asks once more before a withdrawal.
func ConfirmLeaving(t storage.Tournament, member ids.Member) discord.Message {
	results := "Your results so far stay."
	if t.Settings.Format == tournament.RoundRobin {
		results = "Your results stay only if you have played half your games."
	}
	m := chat.Say("Withdraw from %s? You lose any game that you are playing in it, and can't come back. %s", title(t), results)
	m.Rows = chat.Rows(onTournament(t, "Withdraw", discord.Danger, ConfirmLeave), chat.TODO.DismissButton("button.keep-playing", member))
	return m
}

// ConfirmCancelling asks once more before a tournament is called off.
func ConfirmCancelling(t storage.Tournament, member ids.Member) discord.Message {
	m := chat.Say("Call off %s? It will have no winner, and can't be taken up again.", title(t))
	m.Rows = chat.Rows(onTournament(t, "Call it off", discord.Danger, ConfirmCancel), chat.DismissButton("Keep it", member))
	return m
}

func occasion(v chat.Voice, g storage.Game) string {
	if g.Round.Tournament == 0 {
		return ""
	}
	return v.T("tournaments.round", "Tournament", chat.Escape(g.Round.Name), "Round", strconv.Itoa(g.Round.Number)) + " · " + v.TermsLine(g.Terms, g.Line.Start())
}

func warnOfForfeits(s chat.Scene, c *chat.Caption) {
	if s.Round.Tournament != 0 && s.Outcome.Ending == game.Unstarted {
		c.Note = s.T("tournaments.forfeit-warning")
	}
}
