package rounds

import (
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/chess/tournament"
	"pawnpost/render"
	"pawnpost/storage"
)

// part is as much of a bracket as one picture shows.
type part struct {
	// first is the number of the first of its rounds.
	first  int
	rounds [][]tournament.Match
}

// partsOf cuts a large bracket into sections of its first rounds, which are followed by its last rounds.
func partsOf(t storage.Tournament) (parts []part) {
	const most = render.MaxBracketRounds
	bracket := t.Bracket()
	if len(bracket) <= most {
		return []part{{1, bracket}}
	}
	for section := range bracket[most-1] {
		p := part{first: 1}
		for round, matches := range bracket[:most] {
			size := 1 << (most - 1 - round)
			p.rounds = append(p.rounds, matches[section*size:][:size])
		}
		parts = append(parts, p)
	}
	return append(parts, part{len(bracket) - most + 1, bracket[len(bracket)-most:]})
}

func (p part) has(seat tournament.Seat) bool {
	return slices.ContainsFunc(p.rounds[0], func(m tournament.Match) bool { return slices.Contains(m.Seats[:], seat) })
}

// openingPart is the last one once play has reached it, and until then the reader's own.
func openingPart(t storage.Tournament, parts []part, r reading) int {
	if last := len(parts) - 1; t.Round >= parts[last].first {
		return last
	}
	seat, seated := t.Seat(r.member)
	return max(slices.IndexFunc(parts, func(p part) bool { return seated && p.has(seat) }), 0)
}

// bracketPage shows one part of a knockout with its players, and the reader's row if that is in another.
func bracketPage(v chat.Voice, t storage.Tournament, r reading) (sheet, error) {
	parts := partsOf(t)
	if !r.turned {
		r.page = openingPart(t, parts, r)
	}
	shown, page := chat.Paged(parts, 1, r.page)
	s := sheet{page: page}
	var own string
	for _, row := range t.Standings() {
		if shown[0].has(row.Seat) {
			s.lines = append(s.lines, knockoutLine(v, t, row, r))
		} else if r.isOf(row.Entrant.Player) {
			own = "\n" + knockoutLine(v, t, row, r)
		}
	}
	if len(s.lines) == 0 {
		s.lines = []string{v.T("rounds.bracket.nobody-yet")}
	}
	s.lines = append(s.lines, own)
	matches := slices.Concat(shown[0].rounds...)
	s.key = bracketKey(v, t, matches)
	subtitle := roundName(v, placesIn(t, shown[0].first))
	if last := shown[0].first + len(shown[0].rounds) - 1; last < t.Rounds {
		subtitle = v.T("rounds.bracket.section", "Section", strconv.Itoa(page.Index+1), "Sections", strconv.Itoa(page.Of-1), "From", subtitle, "To", roundName(v, placesIn(t, last)))
	} else if last > shown[0].first {
		subtitle = v.T("rounds.bracket.span", "From", subtitle, "To", roundName(v, placesIn(t, last)))
	}
	var err error
	s.picture, err = bracketFile(v, t, shown[0], subtitle)
	return s, err
}

// knockoutLine ranks only those whose place is settled.
func knockoutLine(v chat.Voice, t storage.Tournament, s tournament.Standing, r reading) string {
	var fate string
	switch {
	case s.Out != 0:
		fate = v.T("rounds.bracket.out", "Round", roundName(v, placesIn(t, s.Out)))
	case !t.Over() && !s.Entrant.Withdrawn:
		fate = v.T("rounds.bracket.still-in")
	}
	name := v.Name(s.Entrant.Player)
	if t.State == tournament.Finished {
		name = rankLabel(s.Rank) + name
	}
	return playerLine(v, s, r, name, fate)
}

func bracketKey(v chat.Voice, t storage.Tournament, matches []tournament.Match) string {
	has := map[tournament.Mark]bool{}
	for _, m := range matches {
		for _, p := range m.Games {
			has[markOf(t, p, p.Seats[0])], has[markOf(t, p, p.Seats[1])] = true, true
		}
	}
	sentences := append([]string{v.T("rounds.key.seed")}, marksKey(v, t, has)...)
	if slices.ContainsFunc(matches, func(m tournament.Match) bool { return len(m.Games) > 1 }) {
		sentences = append(sentences, v.T("rounds.key.replay"))
	}
	if slices.ContainsFunc(matches, onTiebreak) {
		sentences = append(sentences, v.T("rounds.key.tiebreak"))
	}
	if slices.ContainsFunc(matches, func(m tournament.Match) bool { return m.Overruled }) {
		sentences = append(sentences, v.T("rounds.key.overruled"))
	}
	return strings.Join(sentences, " ")
}

func markOf(t storage.Tournament, p tournament.Pairing, seat tournament.Seat) tournament.Mark {
	return t.Marks(p)[slices.Index(p.Seats[:], seat)]
}

// bracketFile keeps names whole in the alt text, which begins with the latest round in case it is cut.
func bracketFile(v chat.Voice, t storage.Tournament, p part, subtitle string) (file discord.File, err error) {
	drawn := render.Bracket{Subtitle: subtitle}
	drawn.Title, _ = render.Legible(chat.Plain(t.Settings.Name))
	var told []string
	for i, matches := range p.rounds {
		round := p.first + i
		var pictured [][2]render.Contender
		var read []string
		for _, m := range matches {
			pictured = append(pictured, contenders(v, t, m, round))
			if text := readMatch(v, t, m); text != "" {
				read = append(read, text)
			}
		}
		if drawn.Rounds = append(drawn.Rounds, pictured); len(read) > 0 {
			told = slices.Insert(told, 0, v.T("rounds.bracket.alt.round", "Round", roundName(v, placesIn(t, round)), "Matches", strings.Join(read, "; ")))
		}
	}
	opening := v.T("rounds.bracket.alt", "Tournament", chat.Plain(t.Settings.Name), "Rounds", subtitle)
	file = discord.File{Name: "bracket.png", AltText: chat.Joined(" ", opening, strings.Join(told, " "))}
	file.Data, err = drawn.PNG()
	return file, err
}

func contenders(v chat.Voice, t storage.Tournament, m tournament.Match, round int) (both [2]render.Contender) {
	if round > t.Round && max(m.Seats[0], m.Seats[1]) == tournament.NoSeat {
		both[0].Name = roundName(v, placesIn(t, round))
	}
	for side, seat := range m.Seats {
		if seat == tournament.NoSeat {
			if round <= t.Round {
				both[side].Name = v.T("rounds.table.bye")
			}
			continue
		}
		e, seed := t.Entrants[seat], int(seat)+1
		both[side] = render.Contender{Seed: strconv.Itoa(seed), Name: v.LegibleName(e.Player, e.Username, seed), Score: scoreIn(t, m, seat), Through: seat == m.Winner}
	}
	return both
}

func scoreIn(t storage.Tournament, m tournament.Match, seat tournament.Seat) string {
	var marks []string
	for _, p := range m.Games {
		marks = append(marks, string(markOf(t, p, seat)))
	}
	return strings.Join(marks, " ")
}

func readMatch(v chat.Voice, t storage.Tournament, m tournament.Match) string {
	name := func(seat tournament.Seat) string { return v.PlainName(t.Entrants[seat].Player) }
	switch upper, lower := m.Seats[0], m.Seats[1]; {
	case max(upper, lower) == tournament.NoSeat:
		return ""
	case min(upper, lower) == tournament.NoSeat && m.Winner == tournament.NoSeat:
		return v.T("rounds.bracket.alt.waits", "Player", name(max(upper, lower)))
	case min(upper, lower) == tournament.NoSeat:
		return v.T("rounds.bracket.alt.bye", "Player", name(m.Winner))
	case m.Winner == tournament.NoSeat:
		return v.T("rounds.bracket.alt.meets", "Player", name(upper), "Opponent", name(lower))
	default:
		return v.T("rounds.bracket.alt.won", "Player", name(m.Winner), "Opponent", name(upper+lower-m.Winner))
	}
}
