package host

import (
	"context"
	"errors"
	"time"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Courier carries notices to Discord and messages back. An error is an
// *Undeliverable, or else the call is made again later: making it twice for one
// notice must not show it twice.
type Courier interface {
	// Tell shows a notice. The game is blank for notices that concern none.
	Tell(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error)
	// Answer is Tell for an answer to typed text. It fails with a *Crowded, and sends nothing,
	// rather than hold up a board, or a player if it is for an onlooker.
	Answer(ctx context.Context, n storage.Notice, g storage.Game, onlooker bool) (ids.Message, error)
	// PostChallenge and PostGame edit the record's post, or make one if it has none.
	PostChallenge(ctx context.Context, n storage.Notice, c storage.Challenge) (ids.Message, error)
	PostGame(ctx context.Context, n storage.Notice, g storage.Game) (ids.Message, error)
	// PostTournament shows a notice about a tournament. UpdateTournament makes or edits its post.
	PostTournament(ctx context.Context, n storage.Notice, t storage.Tournament) (ids.Message, error)
	// OpenThread opens a thread on the game's post.
	OpenThread(ctx context.Context, g storage.Game) (ids.Channel, error)
	// FindMember fails unless the member is in the server.
	FindMember(ctx context.Context, guild ids.Guild, member ids.Member) error
	// History returns the next messages after one, oldest first.
	History(ctx context.Context, guild ids.Guild, channel ids.Channel, after ids.Message) (page []Message, more bool, err error)
	// CheckConnection fails unless all that Discord sent before the call has been handed to the host.
	CheckConnection(ctx context.Context) error
}

// Crowded says that a channel has no room for an answer, for so long.
type Crowded struct{ For time.Duration }

func (*Crowded) Error() string { return "the channel has no room for an answer" }

// Undeliverable is a failure that trying again will not mend.
type Undeliverable struct {
	Trouble storage.Trouble
	Cause   error
}

func (u *Undeliverable) Error() string { return u.Cause.Error() }
func (u *Undeliverable) Unwrap() error { return u.Cause }

func troubleIn(err error) (storage.Trouble, bool) {
	if undeliverable, is := errors.AsType[*Undeliverable](err); is {
		return undeliverable.Trouble, true
	}
	return "", false
}

// Message is a message in a channel.
type Message struct {
	storage.Typed
	Guild  ids.Guild
	Author ids.Member
	// Withheld says that it is for the bot, but came without its text.
	Withheld bool
	// Own marks the bot's messages. Answers is the message that one replies to,
	// and Shows the board that it is, with its Trail.
	Own     bool
	Answers ids.Message
	Shows   Board
	Trail   Trail
}

// Board names one turn of one game.
type Board struct {
	Game game.ID
	Turn game.Turn
}

func (m Message) request() Request {
	return Request{Guild: m.Guild, Channel: m.Channel, Member: m.Author, Event: m.Message.Event()}
}
