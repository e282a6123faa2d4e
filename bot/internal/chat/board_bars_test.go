package chat

import (
	"slices"
	"testing"
	"time"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/render"
)

func lineAfter(t *testing.T, line chess.Line, moves ...string) chess.Line {
	t.Helper()
	for _, san := range moves {
		m, err := line.Position().ParseSAN(san)
		if err == nil {
			line, err = line.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return line
}

// resignedScene is a five-minute game that Black began, and gave up after three plies.
func resignedScene(t *testing.T) (s Scene) {
	t.Helper()
	bundle, err := i18n.Load(Catalogues(nil)...)
	if err != nil {
		t.Fatal(err)
	}
	s.Voice = Voice{Printer: bundle.Printer(language.English), features: &registry{}}
	s.Players = [2]game.Player{{ID: 1001, Name: "Ann"}, {}}
	s.Line = lineAfter(t, chess.NewLine(lineAfter(t, chess.NewLine(chess.Start()), "f3").Position()), "e5", "g4", "a6")
	s.Terms.Control = game.TimeControl{Initial: 5 * time.Minute}
	s.Readings = []time.Duration{4 * time.Minute, 3 * time.Minute, 2 * time.Minute}
	s.Clock.Left = [2]time.Duration{time.Minute, 2 * time.Minute}
	s.Outcome, s.EndedBy = chess.Outcome{Result: chess.WhiteWins, Ending: game.Resignation}, chess.Black
	return s
}

func minutes(white, black int) render.Clocks {
	return render.Clocks{time.Duration(white) * time.Minute, time.Duration(black) * time.Minute}
}

func TestAnimationFollowsTheReadings(t *testing.T) {
	s := resignedScene(t)
	story := s.Animation(chess.White).Story
	if want := []render.Clocks{minutes(5, 5), minutes(5, 4), minutes(3, 4)}; !slices.Equal(story.Earlier, want) || *story.Clocks != minutes(1, 2) {
		t.Errorf("the clocks are %v, and then %v", story.Earlier, *story.Clocks)
	}
	if story.Names != [2]string{"Ann", "Anonymous"} || story.Result != chess.WhiteWins || story.Verdict != "Black resigned. White wins." {
		t.Errorf("got %+v", story)
	}

	s.Readings = s.Readings[:1]
	if story = s.Animation(chess.White).Story; story.Earlier != nil {
		t.Errorf("with readings missing, the clocks are %v", story.Earlier)
	}
	s.Terms.Control = game.TimeControl{PerMove: game.Day}
	if story = s.Animation(chess.White).Story; story.Clocks != nil {
		t.Errorf("with a time per move, the clocks are %v", *story.Clocks)
	}
}

func TestOnlyTheGamesOwnPositionsHaveItsClocksAndResult(t *testing.T) {
	s := resignedScene(t)
	for name, tc := range map[string]struct {
		line   chess.Line
		clocks render.Clocks
		result chess.Result
	}{
		"the end":         {s.Line, minutes(1, 2), chess.WhiteWins},
		"before it":       {s.Line.Undo(1), minutes(3, 4), chess.Undecided},
		"the start":       {s.Line.Undo(3), minutes(5, 5), chess.Undecided},
		"past it":         {line: lineAfter(t, s.Line, "a3")},
		"another move":    {line: lineAfter(t, s.Line.Undo(3), "d5")},
		"the missed mate": {line: lineAfter(t, s.Line.Undo(1), "Qh4#"), result: chess.BlackWins},
	} {
		bars := s.DiagramAt(tc.line, chess.White).Bars
		var clocks render.Clocks
		if bars.Clocks != nil {
			clocks = *bars.Clocks
		}
		if clocks != tc.clocks || bars.Result != tc.result || bars.Turn != tc.line.Position().Turn() || bars.Names[chess.White] != "Ann" {
			t.Errorf("%s has %+v with the clocks %v", name, *bars, clocks)
		}
	}
}
