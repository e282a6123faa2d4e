package reviews

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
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
	// reviewPictures is about the size of a review's graph and boards.
	reviewPictures fair.Bytes = 150_000
	// ProgressSteps is how often a review's message is edited on the way.
	ProgressSteps = 4
)

// toReview is a game with the members who played it, as far as they are known.
type toReview struct {
	pgn.Game
	players [2]ids.Member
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
		return chat.Reply(Unreviewable(err))
	}
	// The notes in a large file are not held through the wait for the engine, but read again.
	reread := file.Size > chat.SmallFile
	if c.Job.Keep(0); reread {
		g.Game = pgn.Game{Line: g.Line}
	}
	var reviewed Reviewed
	return f.WaitThen(func(ctx context.Context) (err error) {
		progress, finish := showProgress(ctx, c)
		defer finish()
		reviewed, err = f.Review(ctx, c.Request, g.Line, g.players, progress)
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
		c.Late.WayOut = new(ReviewKept(c.User.ID, g.played))
		m, err := Review(reviewed, source.Game, source.others, looks)
		return c.ReplyWithFiles(chat.TODO.WithAssumedEncoding(m, source.assumed), err)
	})
}

// showProgress edits a review's message in the background, so that no engine waits for Discord.
// finish waits for the last edit.
func showProgress(ctx context.Context, c *chat.Call) (progress func(done, total int), finish func()) {
	edits := make(chan discord.Message, ProgressSteps)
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
		if step := ProgressSteps * done / total; step > shown && done < total {
			shown = step
			edits <- ReviewProgress(done, total)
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
			return toReview{}, cmp.Or[error](err, chat.Said(NothingToReview()))
		}
		g = recent[0]
	}
	if err != nil || !g.Over() {
		return toReview{}, cmp.Or[error](err, chat.Said(ReviewAfterwards()))
	}
	return toReview{Game: chat.TODO.PGNRecord(g), played: g.ID, players: [2]ids.Member{g.Players[chess.White].ID, g.Players[chess.Black].ID}}, nil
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
		return toReview{}, chat.Said(BadPGN(fmt.Errorf("it is over %d MB", maxReviewFile>>20)))
	} else if err != nil {
		return toReview{}, err
	}
	number, _ := c.Int("number")
	text := charset.NewReader(bytes.NewReader(data), encoding)
	g, err := nthGame(text, max(number, 1))
	if g.assumed = text.Assumed(); err != nil {
		return g, chat.Said(chat.TODO.WithAssumedEncoding(BadPGN(err), g.assumed))
	}
	for side, tag := range [...]string{chess.White: "White", chess.Black: "Black"} {
		if color := c.Text("color"); strings.EqualFold(color, tag) || color == "" && strings.EqualFold(g.Tag(tag), c.User.Name) {
			g.players[side] = c.User.ID
		}
	}
	return g, nil
}

func nthGame(file io.Reader, number int) (found toReview, err error) {
	games := pgn.NewReader(file)
	for read := 0; ; read++ {
		g, err := games.Next()
		switch _, oneGame := errors.AsType[*pgn.Error](err); {
		case errors.Is(err, io.EOF) && read == 0:
			return found, errors.New("it holds no game")
		case errors.Is(err, io.EOF) && read < number:
			return found, fmt.Errorf("its last game is number %d", read)
		case errors.Is(err, io.EOF):
			found.others = read - 1
			return found, nil
		case err != nil && (!oneGame || read+1 == number):
			return found, err
		case read+1 == number:
			found.Game = g
		}
	}
}

// ReviewKept tells a member, in public, how to get a review that could not be sent by DM.
// played is zero for a game from a file.
func ReviewKept(member ids.Member, played game.ID) discord.Message {
	if played == 0 {
		return chat.Calling(member, "%s, your review is ready, but I can't send you a DM. Use /review with the same file, and it will come at once.")
	}
	m := chat.Calling(member, "%s, your review is ready, but I can't send you a DM. Press the button to see it privately.")
	m.Rows = chat.Rows(chat.Button("Show review", discord.Primary, chat.Control{Verb: reviewGame, Game: played}))
	return m
}
