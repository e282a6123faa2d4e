package reviews

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/charset"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	maxReviewFile discord.Bytes = 2 << 20
	maxCause                    = 300
	// reviewPictures is about the size of a review's graph and boards.
	reviewPictures fair.Bytes = 150_000
	// progressSteps is how many parts a review's progress is shown in, and barCells how finely.
	progressSteps = 4
	barCells      = 12
)

// toReview is a game with the members who played it, as far as they are known.
type toReview struct {
	pgn.Game
	players [2]ids.Member
	names   [2]string
	// played is zero for a game from a file.
	played game.ID
	// others counts the rest of the games in its file.
	others int
	// assumed says that its file was taken for Windows-1252.
	assumed bool
}

func (f *feature) review(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	find := f.playedGame
	file, attached := c.File("file")
	if attached {
		find = f.attachedGame
	}
	g, err := find(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := review.Check(g.Line); err != nil {
		return c.Tell("reviews.unfit", "Cause", c.Capitalised(words.Cause(c.Printer, err)))
	}
	// The notes in a large file are not held through the wait for the engine, but read again.
	reread := file.Size > chat.SmallFile
	if c.Job.Keep(0); reread {
		g.Game = pgn.Game{Line: g.Line}
	}
	var result reviewed
	return f.WaitThen(func(ctx context.Context) (err error) {
		progress, finish := showProgress(ctx, c)
		defer finish()
		result, err = f.judge(ctx, c.Request, g.Line, g.players, progress)
		return err
	}, func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		source := g
		looks, err := f.LooksOf(ctx, c)
		if err = cmp.Or(err, c.Reserve(reviewPictures+roomToRead(file))); err == nil && reread {
			source, err = find(ctx, c)
		}
		if err != nil {
			return nil, err
		}
		c.Late.WayOut = new(keptForLater(f.VoiceIn(c.Guild), c.User.ID, g.played))
		m, err := report(looks, result, source)
		return c.ReplyWithFiles(c.WithAssumedEncoding(m, source.assumed), err)
	})
}

// keptForLater tells a member, in public, how to get a review that could not be sent by DM.
func keptForLater(v chat.Voice, member ids.Member, played game.ID) discord.Message {
	if played == 0 {
		return v.Calling(member, "reviews.kept-file")
	}
	m := v.Calling(member, "reviews.kept")
	m.Rows = chat.Rows(v.Button("reviews.show", discord.Primary, chat.Control{Verb: reviewGame, Game: played}))
	return m
}

// showProgress edits a review's message in the background, so that no engine waits for Discord.
// finish waits for the last edit.
func showProgress(ctx context.Context, c *chat.Call) (progress func(done, total int), finish func()) {
	edits := make(chan discord.Message, progressSteps)
	var editing sync.WaitGroup
	editing.Go(func() {
		for m := range edits {
			if !c.IsOver() {
				// The review is worth finishing whether or not its progress shows.
				_ = c.Progress(ctx, m)
			}
		}
	})
	shown := -1
	progress = func(done, total int) {
		if step := progressSteps * done / total; step > shown && done < total {
			shown = step
			edits <- progressBar(c.Voice, done, total)
		}
	}
	return progress, func() {
		close(edits)
		editing.Wait()
	}
}

// roomToRead covers a file and the game that is read from it.
func roomToRead(file discord.Attachment) fair.Bytes {
	return 2 * fair.Bytes(min(file.Size, maxReviewFile))
}

// playedGame returns the game that the call names or is in the thread of, or else the member's latest.
func (f *feature) playedGame(ctx context.Context, c *chat.Call) (toReview, error) {
	g, found, err := f.ThreadGame(ctx, c.Guild, c.Channel)
	if c.Control.Verb != "" || c.Text("game") != "" {
		g, err = f.PickGame(ctx, c, chat.OrFinished)
	} else if err == nil && !found {
		var recent []storage.Game
		if recent, err = f.Finished(ctx, c.Guild, c.User.ID, 1); len(recent) == 0 {
			return toReview{}, cmp.Or[error](err, c.Refuse("reviews.no-game"))
		}
		g = recent[0]
	}
	if err != nil || !g.Over() {
		return toReview{}, cmp.Or[error](err, c.Refuse("reviews.still-on"))
	}
	played := toReview{Game: c.PGNRecord(g), played: g.ID}
	for side, p := range g.Players {
		played.players[side], played.names[side] = p.ID, c.PlainName(p)
	}
	return played, nil
}

func (f *feature) attachedGame(ctx context.Context, c *chat.Call) (toReview, error) {
	file, _ := c.File("file")
	encoding, err := c.Encoding()
	if err != nil {
		return toReview{}, err
	}
	if err := c.Reserve(roomToRead(file)); err != nil {
		return toReview{}, err
	}
	var data []byte
	err = c.Job.Aside(ctx, func() (err error) {
		data, err = f.Discord.Download(ctx, file, maxReviewFile)
		return err
	})
	if errors.Is(err, discord.ErrTooLarge) {
		return toReview{}, c.Refuse("reviews.file-too-large", "Most", strconv.Itoa(int(maxReviewFile>>20)))
	} else if err != nil {
		return toReview{}, err
	}
	number, _ := c.Int("number")
	text := charset.NewReader(bytes.NewReader(data), encoding)
	g, fault := nthGame(c.Voice, text, max(number, 1))
	if g.assumed = text.Assumed(); fault != "" {
		return g, chat.Said(c.WithAssumedEncoding(discord.Message{Text: fault}, g.assumed))
	}
	for side, tag := range [...]string{chess.White: "White", chess.Black: "Black"} {
		g.names[side] = g.Tag(tag)
		if color := c.Text("color"); strings.EqualFold(color, tag) || color == "" && strings.EqualFold(g.Tag(tag), c.User.Name) {
			g.players[side] = c.User.ID
		}
	}
	return g, nil
}

// nthGame returns a game of a file, or else tells the member what is wrong.
func nthGame(v chat.Voice, file io.Reader, number int) (found toReview, fault string) {
	games := pgn.NewReader(file)
	for read := 0; ; read++ {
		g, err := games.Next()
		switch _, oneGame := errors.AsType[*pgn.Error](err); {
		case errors.Is(err, io.EOF) && read == 0:
			return found, v.T("reviews.file-empty")
		case errors.Is(err, io.EOF) && read < number:
			return found, v.T("reviews.file-too-short", "Last", strconv.Itoa(read))
		case errors.Is(err, io.EOF):
			found.others = read - 1
			return found, ""
		case err != nil && (!oneGame || read+1 == number):
			return found, v.T("reviews.bad-file", "Cause", v.Cause(err, maxCause))
		case read+1 == number:
			found.Game = g
		}
	}
}
