package tournaments

import (
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Formats has what plays out each format.
type Formats map[tournament.Format]Format

// Format plays out one kind of tournament, and is handed only those. A method that has a transaction
// drafts the tournament with [Save], and all that follows from the change.
type Format interface {
	// Configure reads the options that are the format's own, and checks the others. An option that is
	// not given changes nothing. before is blank for a new tournament.
	Configure(c *chat.Call, before storage.Tournament, t *storage.Tournament) error
	// Describe words the format's parts of the tournament's post.
	Describe(ctx context.Context, v chat.Voice, t storage.Tournament) (Description, error)

	// Admit answers Join in any state, for a member who is within the tournament's rating band or
	// already in it. It returns what to tell them.
	Admit(ctx context.Context, tx *host.Tx, c *chat.Call, t storage.Tournament, e tournament.Entrant) (string, error)
	// Start gives [tournament.ErrTooFew], and drafts nothing, if those who are there cannot begin.
	Start(ctx context.Context, tx *host.Tx, t storage.Tournament) error
	// Withdraw takes a member out, before the start or after it. It leaves their games as they are.
	Withdraw(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error
	// Forget takes out a member who has a seat, in any state.
	Forget(ctx context.Context, tx *host.Tx, t storage.Tournament, member ids.Member) error

	// The rest are for a tournament that has begun.

	// Tick acts once its NextRound has come. It is harmless at any time.
	Tick(ctx context.Context, tx *host.Tx, t storage.Tournament) error
	// AskToLeave asks a player whether to withdraw, and says what follows.
	AskToLeave(v chat.Voice, t storage.Tournament) string
	// Cancel calls it off, says so in its channel, and has its games [SetFree].
	Cancel(ctx context.Context, tx *host.Tx, t storage.Tournament) error
	// Standings answers a call that runs slowly.
	Standings(ctx context.Context, c *chat.Call, t storage.Tournament) (chat.Answer, error)
}

// Description is a format's part of a tournament's post.
type Description struct {
	// Kind names the format, such as "Swiss, 5 rounds".
	Kind string
	// Rules says in a line how it is decided, where its name does not. It is shown until the end.
	Rules string
	// Field, if set, takes the place of the list of players.
	Field string
	// Stage says how far one that has begun has come, or who won.
	Stage string
	// Buttons stand after Join while it is running.
	Buttons []discord.Button
}

func (f *feature) formatOf(t storage.Tournament) Format { return f.formats[t.Settings.Format] }
