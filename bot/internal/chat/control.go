package chat

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/chess/game"
	"pawnpost/storage/ids"
)

// Verb says what a button or menu does. Old messages keep theirs for ever, so a verb
// never changes its meaning.
type Verb string

// The verbs under a board, and those that several features put on buttons. Serial is the turn unless noted.
const (
	// OpenMoveMenu marks a message as its turn's board, and DownloadPGN the last one.
	OpenMoveMenu Verb = "move"
	DownloadPGN  Verb = "pgn"
	// PlayMove and ConfirmMove carry the move in coordinates.
	PlayMove    Verb = "play"
	ConfirmMove Verb = "confirm"
	// Dismiss carries the member whose question it closes.
	Dismiss Verb = "dismiss"

	// OfferDraw, AskTakeback and Abort may carry the one member who can press them.
	OfferDraw   Verb = "draw"
	AskTakeback Verb = "takeback"
	Abort       Verb = "abort"
	ClaimDraw   Verb = "claim"
	AskResign   Verb = "resign"
	// AcceptOffer has the offer as its Serial.
	AcceptOffer Verb = "yes"
	ClaimWin    Verb = "win"
	GiveTime    Verb = "time"

	// Analyse opens the analysis board on the game as it stands, whatever the turn.
	Analyse Verb = "analyse"

	ContinueHere Verb = "continue"
	Follow       Verb = "follow"
	ReplayGame   Verb = "replay"
)

// UnderBoard is the Detail of an offer's answer that stands under a board, which must
// not be replaced as the offer's own message is.
const UnderBoard = "board"

// Control is what a button or menu names. Members can forge one, so it grants nothing.
type Control struct {
	Verb   Verb
	Game   game.ID
	Serial uint32
	Detail string
}

// ID returns the control as Discord carries it.
func (c Control) ID() discord.CustomID {
	return discord.CustomID(fmt.Sprintf("%s:%d:%d:%s", c.Verb, c.Game, c.Serial, c.Detail))
}

// Turn returns the turn that the control was made for.
func (c Control) Turn() game.Turn { return game.Turn(c.Serial) }

// ParseControl reads what ID wrote.
func ParseControl(id discord.CustomID) (Control, bool) {
	parts := strings.SplitN(string(id), ":", 4)
	if len(parts) != 4 {
		return Control{}, false
	}
	gameID, gameErr := ids.Parse[game.ID](parts[1])
	serial, serialErr := strconv.ParseUint(parts[2], 10, 32)
	return Control{Verb(parts[0]), gameID, uint32(serial), parts[3]}, gameErr == nil && serialErr == nil
}

// boardOf returns the control by which a message of the bot's is known as a board.
func (r *registry) boardOf(controls []discord.CustomID) (Control, bool) {
	for _, id := range controls {
		if c, ok := ParseControl(id); ok && slices.Contains(r.marks, c.Verb) {
			return c, true
		}
	}
	return Control{}, false
}

// OnTurn returns a control for a game's present turn.
func OnTurn(verb Verb, g game.Game, detail string) Control {
	return Control{Verb: verb, Game: g.ID, Serial: uint32(g.Turn), Detail: detail}
}

// Button returns a button whose label is worded already.
func Button(label string, style discord.ButtonStyle, c Control) discord.Button {
	return discord.Button{ID: c.ID(), Label: label, Style: style}
}

// Rows lays buttons out five to a row.
func Rows(buttons ...discord.Button) (laid []discord.Row) {
	for row := range slices.Chunk(buttons, 5) {
		laid = append(laid, discord.Row{Buttons: row})
	}
	return laid
}

// Menu returns a row with one menu.
func Menu(c Control, placeholder string, choices []discord.Choice) discord.Row {
	return discord.Row{Menu: &discord.Menu{ID: c.ID(), Placeholder: placeholder, Choices: choices}}
}
