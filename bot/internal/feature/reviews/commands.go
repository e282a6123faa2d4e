package reviews

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/fair"
	"pawnpost/bot/internal/feature/analysis"
	"pawnpost/bot/internal/words"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	// reviewPictures is about the size of a review's graph and boards.
	reviewPictures fair.Bytes = 150_000
	// progressSteps is how many parts a review's progress is shown in, and barCells how finely.
	progressSteps = 4
	barCells      = 12
)

// toReview is a game with the members who played it, as far as they are known.
type toReview struct {
	chat.FileGame
	players [2]ids.Member
	names   [2]string
	// played is zero for a game from a file.
	played game.ID
	given  int
}

func (f *feature) review(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	find := f.playedGame
	file, attached := c.File("file")
	if attached {
		find = f.fileGame
	}
	g, err := find(ctx, c)
	if err != nil {
		return nil, err
	}
	played := moves{g.Line, g.given}
	if err := played.check(); err != nil {
		return c.Tell("reviews.unfit", "Cause", c.Capitalised(words.Cause(c.Printer, err)))
	}
	at := analysis.Place{Subject: analysis.Subject{Game: g.played}, Mode: orderFor(g.players, c.User.ID).mode()}
	if attached {
		if at.Subject, err = f.viewer.Keep(ctx, c, g.Game); err != nil {
			return nil, err
		}
	}
	// The notes in a large file are not held through the wait for the engine, but read again.
	reread := file.Size > chat.SmallFile
	if c.Job.Keep(0); reread {
		g.Game = pgn.Game{Line: g.Line}
	}
	var judged review.Review
	var puzzles training
	return f.WaitThen(func(ctx context.Context) (err error) {
		progress, finish := showProgress(ctx, c)
		defer finish()
		judged, puzzles, err = f.judge(ctx, c.Request, played, g.players, progress)
		if errors.Is(err, review.ErrNoEngine) {
			return c.Refuse("reviews.no-engine")
		}
		return err
	}, func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		source := g
		looks, err := f.LooksOf(ctx, c)
		if err = cmp.Or(err, c.Reserve(reviewPictures+chat.RoomToRead(file))); err == nil && reread {
			source, err = find(ctx, c)
		}
		if err != nil {
			return nil, err
		}
		c.Late.WayOut = new(keptForLater(f.VoiceIn(c.Guild), c.User.ID, g.played))
		m, err := f.tourOf(looks, judged, source.names, at).report(source, puzzles, c.IsOver())
		return c.ReplyWithFiles(c.WithAssumedEncoding(m, source.Assumed), err)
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
	played := toReview{FileGame: chat.FileGame{Game: c.PGNRecord(g)}, played: g.ID, given: g.Given}
	for side, p := range g.Players {
		played.players[side], played.names[side] = p.ID, c.PlainName(p)
	}
	return played, nil
}

// fileGame returns the game of an attached file. The member is the player of their name, or of the option color.
func (f *feature) fileGame(ctx context.Context, c *chat.Call) (toReview, error) {
	found, err := f.AttachedGame(ctx, c)
	g := toReview{FileGame: found, names: namesOf(found.Game)}
	for side, tag := range nameTags {
		if color := c.Text("color"); strings.EqualFold(color, tag) || color == "" && strings.EqualFold(g.names[side], c.User.Name) {
			g.players[side] = c.User.ID
		}
	}
	return g, err
}

var nameTags = [...]string{chess.White: "White", chess.Black: "Black"}

func namesOf(g pgn.Game) [2]string {
	return [2]string{g.Tag(nameTags[chess.White]), g.Tag(nameTags[chess.Black])}
}

// share posts the summary of a kept review, as anyone may see it.
func (f *feature) share(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	g, at, err := f.viewer.GameAt(ctx, c)
	if err != nil {
		return nil, err
	}
	judged, err := f.recall(ctx, c.Request, at.Game, g.Line)
	if err != nil {
		return nil, err
	}
	l := f.Looks(f.VoiceIn(c.Guild), storage.Settings{})
	t := f.tourOf(l, judged, namesOf(g), at)
	card, err := t.summary()
	if err != nil {
		return nil, err
	}
	card.Text = chat.Lines(card.Text, chat.Small(t.credit()))
	if at.Game == 0 {
		return f.ShareCard(c, card)
	}
	return f.ShareCard(c, card, l.Button("reviews.review", discord.Plain, chat.Control{Verb: reviewGame, Game: at.Game}))
}
