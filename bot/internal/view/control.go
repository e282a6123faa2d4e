package view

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

// The verbs of challenges and games. Serial is the turn unless noted.
const (
	AcceptChallenge  Verb = "accept"
	DeclineChallenge Verb = "decline"
	CancelChallenge  Verb = "cancel"
	Rematch          Verb = "rematch"

	// OpenMoveMenu marks a message as its turn's board, as OpenVote does, and DownloadPGN the last one.
	OpenMoveMenu Verb = "move"
	PickPiece    Verb = "piece"
	PickTarget   Verb = "target"
	// PickGame is a menu whose values are PlayMove controls.
	PickGame Verb = "which"
	// PlayMove, PreviewMove and ConfirmMove carry the move in coordinates.
	PlayMove    Verb = "play"
	PreviewMove Verb = "preview"
	ConfirmMove Verb = "confirm"
	// Dismiss carries the member whose question it closes.
	Dismiss Verb = "dismiss"

	// ShowHelp carries the member who asked.
	ShowHelp Verb = "help"

	// OfferDraw, AskTakeback, ConfirmResign and Abort may carry the one member who can press them.
	OfferDraw   Verb = "draw"
	ClaimDraw   Verb = "claim"
	AskTakeback Verb = "takeback"
	AskResign   Verb = "resign"
	// ConfirmResign names no turn, since the opponent may move meanwhile.
	ConfirmResign Verb = "resign!"
	Abort         Verb = "abort"
	// AcceptOffer and DeclineOffer have the offer as their Serial.
	AcceptOffer  Verb = "yes"
	DeclineOffer Verb = "no"
	ClaimWin     Verb = "win"
	GiveTime     Verb = "time"
	DownloadPGN  Verb = "pgn"
	ContinueHere Verb = "continue"
	Follow       Verb = "follow"
	AskMoveHint  Verb = "advice"
	ReviewGame   Verb = "review"
	ReplayGame   Verb = "replay"

	// TurnPage has the page as its Serial, and carries the member whose games they are, or
	// zero for the whole server's.
	TurnPage Verb = "games"
	// ChangeSetting carries "name=value", or the name alone on a menu of values.
	ChangeSetting Verb = "set"
	ConfirmForget Verb = "forget"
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

// BoardOf returns the control by which a message of the bot's is known as a board.
func BoardOf(controls []discord.CustomID) (Control, bool) {
	for _, id := range controls {
		if c, ok := ParseControl(id); ok && (c.Verb == OpenMoveMenu || c.Verb == OpenVote || c.Verb == DownloadPGN) {
			return c, true
		}
	}
	return Control{}, false
}

func onTurn(verb Verb, g game.Game, detail string) Control {
	return Control{Verb: verb, Game: g.ID, Serial: uint32(g.Turn), Detail: detail}
}

func button(label string, style discord.ButtonStyle, c Control) discord.Button {
	return discord.Button{ID: c.ID(), Label: label, Style: style}
}

func dismiss(label string, member ids.Member) discord.Button {
	return button(label, discord.Plain, Control{Verb: Dismiss, Detail: ids.Format(member)})
}

// pager returns Previous and Next for a control whose Serial is the page, if there is more than one.
func pager(c Control, page, pages int) []discord.Row {
	if pages < 2 {
		return nil
	}
	turn := func(label string, to int) discord.Button {
		b := button(label, discord.Plain, Control{Verb: c.Verb, Serial: uint32((to + pages) % pages), Detail: c.Detail + ":" + label})
		b.Disabled = to < 0 || to == pages
		return b
	}
	return rows(turn("Previous", page-1), turn("Next", page+1))
}

// paged returns one page of items, or the last if there are not so many, with its footer.
func paged[T any](items []T, size, asked int) (shown []T, page, pages int, footer string) {
	pages = max((len(items)+size-1)/size, 1)
	if page = min(asked, pages-1); pages > 1 {
		footer = fmt.Sprintf("Page %d of %d", page+1, pages)
	}
	return items[page*size : min((page+1)*size, len(items))], page, pages, footer
}

// rows lays buttons out five to a row.
func rows(buttons ...discord.Button) (laid []discord.Row) {
	for row := range slices.Chunk(buttons, 5) {
		laid = append(laid, discord.Row{Buttons: row})
	}
	return laid
}

func menu(c Control, placeholder string, choices []discord.Choice) discord.Row {
	return discord.Row{Menu: &discord.Menu{ID: c.ID(), Placeholder: placeholder, Choices: choices}}
}
