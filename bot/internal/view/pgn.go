package view

import (
	"bytes"
	"fmt"
	"strings"
	"time"
	"unicode"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/opening"
	"pawnpost/chess/pgn"
)

// PGN offers a game as a file.
func PGN(g game.Game) (discord.Message, error) {
	var file bytes.Buffer
	err := pgn.Write(&file, Record(g))
	m := say("Here is %s. Any chess program or site can open it.", Escape(versus(g)))
	m.Files = []discord.File{{Name: fileName(g) + ".pgn", Data: file.Bytes()}}
	return m, err
}

// Record returns a game as PGN holds it, with its clock readings and how it ended.
func Record(g game.Game) pgn.Game {
	started := g.Started.UTC()
	record := pgn.Game{Line: g.Line, Result: g.Outcome.Result, Notes: make(pgn.Notes, g.Line.Len()+1)}
	tag := func(name, value string) { record.Tags = append(record.Tags, pgn.Tag{Name: name, Value: value}) }
	tag("Event", "Pawnpost game")
	tag("Site", "Discord")
	tag("Date", started.Format("2006.01.02"))
	tag("Round", "-")
	tag("White", plainName(g.Players[chess.White]))
	tag("Black", plainName(g.Players[chess.Black]))
	tag("UTCDate", started.Format("2006.01.02"))
	tag("UTCTime", started.Format(time.TimeOnly))
	if known, found := opening.Of(g.Line); found {
		tag("ECO", known.ECO)
		tag("Opening", known.Name)
	}
	tag("TimeControl", controlTag(g.Terms.Control))
	tag("Termination", terminationTag(g.Outcome.Ending))
	for ply, reading := range g.Readings {
		record.Notes[ply+1] = pgn.Note{Clock: reading.Truncate(time.Second), HasClock: true}
	}
	if g.Over() {
		// Colours stand in for names, in which a program might find a command.
		g.Players = [2]game.Player{{Name: "White"}, {Name: "Black"}}
		record.Notes[g.Line.Len()].Comment = verdict(g, plainName)
	}
	return record
}

func controlTag(c game.TimeControl) string {
	switch {
	case c.IsNone():
		return "-"
	case c.IsPerMove():
		return fmt.Sprintf("1/%d", c.PerMove/time.Second)
	default:
		return fmt.Sprintf("%d+%d", c.Initial/time.Second, c.Increment/time.Second)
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
	case game.TooLong:
		return "adjudication"
	default:
		return "normal"
	}
}

// fileName keeps to ASCII letters and digits, which every system takes.
func fileName(g game.Game) string {
	words := strings.FieldsFunc(versus(g), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return g.Started.UTC().Format(time.DateOnly) + "-" + strings.Join(words, "-")
}
