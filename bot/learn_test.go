package bot

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/bot/internal/i18n"
	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/render"
)

func learningChat(t *testing.T) *conversation {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	return c
}

// unhurried takes a step at a pace that the bot allows, and returns what followed.
func (c *conversation) unhurried(format string, args ...any) string {
	c.t.Helper()
	c.wait(5 * time.Second)
	before := c.out.Len()
	c.do(format, args...)
	return c.out.String()[before:]
}

// The stand-in holds each message to Discord's limits, here with the longest settings.
func TestAReaderGetsThroughEveryPageAndExercise(t *testing.T) {
	skipIfShort(t)
	c := learningChat(t)
	for _, line := range []string{"Ann: /settings", "Ann picks Russian notation", "Ann presses Text board: off"} {
		c.do("%s", line)
	}
	bundle, err := i18n.Load(os.DirFS("internal/feature/learn"))
	c.check(err)
	english, next := bundle.Printer(language.English), "Ann: /rules"
	for _, page := range lesson.Pages {
		title := english.T(page.Topic.ID(lesson.Title))
		if page.Topic == lesson.Variants {
			next = "Ann picks " + title // They are a book of their own.
		}
		if shown := c.unhurried("%s", next); !strings.Contains(shown, "### "+title) {
			t.Fatalf("want the page %q, got:\n%s", title, shown)
		}
		exercise, has := lesson.Exercises[page.Topic]
		if next = "Ann presses Next"; !has {
			continue
		}
		line, err := exercise.Line()
		c.check(err)
		solution, err := line.Position().ParseSAN(exercise.Solutions)
		c.check(err)
		c.do("Ann presses Try it")
		c.do("Ann presses Solve")
		if shown := c.unhurried("Ann submits: %s", solution); !strings.Contains(shown, english.T(page.Topic.ID("praise"))) {
			t.Errorf("%s is not solved:\n%s", page.Topic, shown)
		}
		next = "Ann presses Next page"
	}
}

func TestTheKnightsTourCanBeFinished(t *testing.T) {
	skipIfShort(t)
	c := learningChat(t)
	c.do("Ann: /rules topic:knight")
	shown := c.unhurried("Ann presses Knight's tour")
	var tour lesson.Tour
	for range 63 {
		tour, _ = tour.Jump(tour.Advice())
		shown = c.unhurried("Ann presses %s", tour.Knight())
	}
	if !strings.Contains(shown, "64 of 64") || !strings.Contains(shown, "You did it") {
		t.Errorf("the tour ends with:\n%s", shown)
	}
}

func TestBoardsHaveTheReadersThemeAndTheOperatorsPieces(t *testing.T) {
	c := learningChat(t)
	var blot bytes.Buffer
	c.check(png.Encode(&blot, image.NewGray(image.Rect(0, 0, 1, 3))))
	folder := fstest.MapFS{}
	for name := range strings.FieldsSeq("wK wQ wR wB wN wP bK bQ bR bB bN bP") {
		folder[name+".png"] = &fstest.MapFile{Data: blot.Bytes()}
	}
	pieces, err := render.LoadPieces(folder)
	c.check(err)
	c.bot.process.Pieces = pieces
	c.do("Bo: /settings")
	c.do("Bo picks Ocean theme")
	c.do("Ann and Bo start a game")

	e4, err := chess.Start().ParseSAN("e4")
	c.check(err)
	after, err := chess.Start().Play(e4)
	c.check(err)
	for _, tc := range []struct {
		step, viewer string
		bottom       chess.Color
		theme        render.Theme
	}{{"Ann: e4", "Cy", chess.Black, render.Ocean}, {"Ann: /board", "Ann", chess.White, render.Walnut}, {"Bo: /board", "Bo", chess.Black, render.Ocean}} {
		c.do("%s", tc.step)
		d := render.Of(after, e4)
		d.Bottom, d.Theme, d.Pieces = tc.bottom, tc.theme, pieces
		d.Bars = &render.Bars{Names: [2]string{"Ann", "Bo"}, Turn: chess.Black}
		want, err := d.PNG()
		c.check(err)
		if got := c.newest(c.member(tc.viewer), 0, func(m standin.Message) bool { return len(m.Files) > 0 }); !bytes.Equal(got.Files[0].Data, want) {
			t.Errorf("after %q, the board is not in %s with the operator's pieces", tc.step, tc.theme)
		}
	}
}
