package chat

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/chess/pgn"
	"pawnpost/storage"
)

// PGNRecord returns a game as PGN holds it, with its clock readings and how it ended, in English.
func (v Voice) PGNRecord(stored storage.Game) pgn.Game {
	v.Printer = v.English()
	g, event := stored.Game, "Pawnpost game"
	if stored.Round.Number != 0 || stored.Round.Tournament != 0 {
		event = Plain(stored.Round.Name)
	}
	started := g.Started.UTC()
	record := pgn.Game{Line: g.Line, Result: g.Result(), Notes: make(pgn.Notes, g.Line.Len()+1)}
	tag := func(name, value string) { record.Tags = append(record.Tags, pgn.Tag{Name: name, Value: value}) }
	tag("Event", event)
	tag("Site", "Discord")
	tag("Date", started.Format("2006.01.02"))
	tag("Round", roundTag(stored.Round))
	tag("White", pgnName(g.Players[chess.White]))
	tag("Black", pgnName(g.Players[chess.Black]))
	if r := stored.Round; r.Board != 0 {
		tag("WhiteTeam", Plain(r.Teams[chess.White]))
		tag("BlackTeam", Plain(r.Teams[chess.Black]))
		tag("Board", strconv.Itoa(r.Board))
	}
	tag("UTCDate", started.Format("2006.01.02"))
	tag("UTCTime", started.Format(time.TimeOnly))
	if stored.Rated() {
		tag("WhiteElo", strconv.Itoa(stored.Ratings[chess.White].Before.Points()))
		tag("BlackElo", strconv.Itoa(stored.Ratings[chess.Black].Before.Points()))
	}
	if known, found := opening.Of(g.Line); found {
		tag("ECO", known.ECO)
		tag("Opening", known.Name)
	}
	tag("TimeControl", controlTag(g.Terms.Control))
	tag("Termination", terminationTag(g.Outcome.Ending))
	for ply := g.Given; ply < len(g.Readings); ply++ {
		record.Notes[ply+1] = pgn.Note{Clock: g.Readings[ply].Truncate(time.Second), HasClock: true}
	}
	// Colours stand in for names, in which a program might find a command.
	if giver, atOdds := g.OddsGiver(); atOdds {
		record.Notes[0].Comment = v.Capitalised(v.OddsTerm(g.Terms.Odds, v.Color(giver)))
	}
	if g.Given > 0 {
		record.Notes[g.Given].Comment = v.T("setup.pgn-continued")
	}
	if last := &record.Notes[g.Line.Len()]; g.Over() {
		last.Comment = Joined(" ", last.Comment, v.verdict(g, v.Color))
	}
	return record
}

// roundTag tells apart the boards of a team match, and a knockout's replay. An arena has no rounds.
func roundTag(r storage.Round) string {
	switch {
	case r.Number == 0:
		return "-"
	case r.Board != 0:
		return fmt.Sprintf("%d.%d", r.Number, r.Board)
	case r.Replay:
		return fmt.Sprintf("%d.2", r.Number)
	default:
		return strconv.Itoa(r.Number)
	}
}

func controlTag(c game.TimeControl) string {
	switch {
	case c.IsNone():
		return "-"
	case c.IsPerMove():
		return fmt.Sprintf("1/%d", c.PerMove/time.Second)
	case c.Period != 0:
		// In PGN the last period repeats.
		return fmt.Sprintf("%d/%d", c.Period, c.Bank/time.Second)
	default:
		return fmt.Sprintf("%d+%d", (c.Initial+c.Bank)/time.Second, (c.Increment+c.Bonus)/time.Second)
	}
}

func terminationTag(ending chess.Ending) string {
	switch ending {
	case "":
		return "unterminated"
	case game.Timeout, game.TimeoutWithOffer, game.TimeoutWithoutMaterial:
		return "time forfeit"
	case game.Aborted, game.Unstarted:
		return "abandoned"
	case game.TooLong, game.Ruled, game.Voided:
		return "adjudication"
	default:
		return "normal"
	}
}

// pgnName is the same in every language, so that a program can match a player's games.
func pgnName(p game.Player) string { return cmp.Or(storedName(p), "Anonymous") }

// FileName names a file about one game.
func FileName(g game.Game) string {
	return DatedName(g.Started, pgnName(g.Players[chess.White])+" vs "+pgnName(g.Players[chess.Black]))
}

// DatedName keeps to ASCII letters and digits, which every system takes.
func DatedName(day time.Time, subject string) string {
	words := strings.FieldsFunc(subject, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return strings.Join(append([]string{day.UTC().Format(time.DateOnly)}, words...), "-")
}
