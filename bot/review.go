package bot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/view"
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
	// progressSteps is how often a review's message is edited on the way.
	progressSteps = 4
)

func (b *shardBot) reviewRoutes(r *routes) {
	r.add(command{name: "review", description: "Find the mistakes and turning points of a finished game", run: b.slowly(b.review), options: []option{
		b.gameOption(orFinished),
		kindOption(discord.FileOption, "file", "A PGN file, to review a game from elsewhere"),
		integerOption("number", "Which game of the file. The default is the first", 1, 100000),
		choiceOption("color", "The colour that you had in the file's game, to get its missed wins as puzzles", "white", "black"),
		encodingOption(),
	}})
	r.byVerb[view.ReviewGame] = b.slowly(b.review)
}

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

func (b *shardBot) review(ctx context.Context, c *call) (answer, error) {
	find := b.playedGame
	file, attached := c.File("file")
	if attached {
		find = b.attachedGame
	}
	g, err := find(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := review.Check(g.Line); err != nil {
		return reply(view.Unreviewable(err))
	}
	// The notes in a large file are not held through the wait for the engine, but read again.
	reread := file.Size > smallFile
	if c.job.Keep(0); reread {
		g.Game = pgn.Game{Line: g.Line}
	}
	var reviewed host.Reviewed
	return b.waitThen(func(ctx context.Context) (err error) {
		progress, finish := c.showProgress(ctx)
		defer finish()
		reviewed, err = b.host.Review(ctx, c.request, g.Line, g.players, progress)
		return err
	}, func(ctx context.Context, c *call) (answer, error) {
		source := g
		looks, err := b.looksOf(ctx, c)
		if err = cmp.Or(err, c.reserve(reviewPictures+roomToRead(file))); err == nil && reread {
			source, err = find(ctx, c)
		}
		if err != nil {
			return nil, err
		}
		c.late.wayOut = new(view.ReviewKept(c.User.ID, g.played))
		m, err := view.Review(reviewed, source.Game, source.others, looks)
		return c.replyWithFiles(view.WithAssumedEncoding(m, source.assumed), err)
	})
}

// showProgress edits a review's message in the background, so that no engine waits for Discord.
// finish waits for the last edit.
func (c *call) showProgress(ctx context.Context) (progress func(done, total int), finish func()) {
	edits := make(chan discord.Message, progressSteps)
	var editing sync.WaitGroup
	editing.Go(func() {
		for m := range edits {
			if !c.isOver() {
				// The review is worth finishing whether or not its progress shows.
				_ = c.Progress(ctx, m)
			}
		}
	})
	shown := -1
	progress = func(done, total int) {
		if step := progressSteps * done / total; step > shown && done < total {
			shown = step
			edits <- view.ReviewProgress(done, total)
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
func (b *shardBot) playedGame(ctx context.Context, c *call) (toReview, error) {
	g, found, err := b.host.ThreadGame(ctx, c.Guild, c.Channel)
	if c.control.Verb != "" || c.Text("game") != "" {
		g, err = b.pickGame(ctx, c, orFinished)
	} else if err == nil && !found {
		var recent []storage.Game
		if recent, err = b.host.Finished(ctx, c.Guild, c.User.ID, 1); len(recent) == 0 {
			return toReview{}, cmp.Or[error](err, said(view.NothingToReview()))
		}
		g = recent[0]
	}
	if err != nil || !g.Over() {
		return toReview{}, cmp.Or[error](err, said(view.ReviewAfterwards()))
	}
	return toReview{Game: view.Record(g), played: g.ID, players: [2]ids.Member{g.Players[chess.White].ID, g.Players[chess.Black].ID}}, nil
}

func (b *shardBot) attachedGame(ctx context.Context, c *call) (toReview, error) {
	file, _ := c.File("file")
	encoding, err := c.encoding()
	if err != nil {
		return toReview{}, err
	}
	if err := c.reserve(roomToRead(file)); err != nil {
		return toReview{}, err
	}
	var data []byte
	err = c.job.Aside(ctx, func() (err error) {
		data, err = b.discord.Download(ctx, file, maxReviewFile)
		return err
	})
	if errors.Is(err, discord.ErrTooLarge) {
		return toReview{}, said(view.BadPGN(fmt.Errorf("it is over %d MB", maxReviewFile>>20)))
	} else if err != nil {
		return toReview{}, err
	}
	number, _ := c.Int("number")
	text := charset.NewReader(bytes.NewReader(data), encoding)
	g, err := nthGame(text, max(number, 1))
	if g.assumed = text.Assumed(); err != nil {
		return g, said(view.WithAssumedEncoding(view.BadPGN(err), g.assumed))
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
