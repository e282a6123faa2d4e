package bot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/view"
	"pawnpost/chess"
	"pawnpost/chess/pgn"
	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	maxReviewFile discord.Bytes = 2 << 20
	// progressSteps is how often a review's message is edited on the way.
	progressSteps = 4
)

func (b *shardBot) reviewRoutes(r *routes) {
	r.add(command{name: "review", description: "Find the mistakes and turning points of a finished game", run: b.slowly(b.review), options: []option{
		b.gameOption(orFinished),
		kindOption(discord.FileOption, "file", "A PGN file, to review a game from elsewhere"),
		integerOption("number", "Which game of the file. The default is the first", 1, 100000),
		choiceOption("color", "The colour that you had in the file's game, to get its missed wins as puzzles", "white", "black"),
	}})
	r.byVerb[view.ReviewGame] = b.slowly(b.review)
}

// toReview is a game with the members who played it, as far as they are known.
type toReview struct {
	pgn.Game
	players [2]ids.Member
	// others counts the rest of the games in its file.
	others int
}

func (b *shardBot) review(ctx context.Context, c *call) (answer, error) {
	find := b.playedGame
	if _, attached := c.File("file"); attached {
		find = b.attachedGame
	}
	g, err := find(ctx, c)
	if err != nil {
		return nil, err
	}
	if err := review.Check(g.Line); err != nil {
		return reply(view.Unreviewable(err))
	}
	looks, err := b.looksOf(ctx, c)
	if err != nil {
		return nil, err
	}
	shown := -1
	reviewed, err := b.host.Review(ctx, c.request, g.Line, g.players, func(done, total int) {
		if step := progressSteps * done / total; step > shown && done < total {
			shown = step
			// The review is worth finishing whether or not its progress shows.
			_ = c.Progress(ctx, view.ReviewProgress(done, total))
		}
	})
	if err != nil {
		return nil, err
	}
	return reply(view.Review(reviewed, g.Game, g.others, looks))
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
	return toReview{Game: view.Record(g), players: [2]ids.Member{g.Players[chess.White].ID, g.Players[chess.Black].ID}}, nil
}

func (b *shardBot) attachedGame(ctx context.Context, c *call) (toReview, error) {
	file, _ := c.File("file")
	data, err := b.discord.Download(ctx, file, maxReviewFile)
	if errors.Is(err, discord.ErrTooLarge) {
		return toReview{}, said(view.BadPGN(fmt.Errorf("it is over %d MB", maxReviewFile>>20)))
	} else if err != nil {
		return toReview{}, err
	}
	number, _ := c.Int("number")
	g, err := nthGame(data, max(number, 1))
	if err != nil {
		return g, said(view.BadPGN(err))
	}
	for side, tag := range [...]string{chess.White: "White", chess.Black: "Black"} {
		if color := c.Text("color"); strings.EqualFold(color, tag) || color == "" && strings.EqualFold(g.Tag(tag), c.User.Name) {
			g.players[side] = c.User.ID
		}
	}
	return g, nil
}

func nthGame(file []byte, number int) (found toReview, err error) {
	games := pgn.NewReader(bytes.NewReader(file))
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
