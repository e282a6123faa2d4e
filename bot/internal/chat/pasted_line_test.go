package chat

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/i18n"
	"pawnpost/chess"
	"pawnpost/chess/opening"
	"pawnpost/chess/typed"
)

func TestReadLine(t *testing.T) {
	bundle, err := i18n.Load(Catalogues(nil)...)
	if err != nil {
		t.Fatal(err)
	}
	l := Looks{Voice: Voice{Printer: bundle.Printer(language.English)}}
	l.Notation = typed.German
	for text, want := range map[string]string{
		"1. e4 {fine} e5 (1... c5) 2. Sf3 1-0": "1. e4 e5 2. Sf3",
		"e2 e4, e5 then knight to f3":          "1. e4 e5 2. Sf3",
		"e4 e5 Sf3 Sc6 Lb5":                    "There is room for 4 moves here",
		"1. *":                                 "I found no moves in that.",
		"e5":                                   "White's move “e5” doesn't work.\n> ",
		"e4 @everyone":                         "Black's move “@\u200beveryone” after 1. e4 doesn't work.",
		"d4 d5 Sf3 Sf6 Sd2":                    "White's move “Sd2” after 1. d4 d5 2. Sf3 Sf6 isn't clear. Write `Sbd2` or `Sfd2`.",
	} {
		moves, err := l.ReadLine(chess.Start(), text, 4)
		got := l.Numbered(chess.Start(), moves...)
		if said, is := errors.AsType[Said](err); is {
			got = said.Text
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	_, err = l.ReadLine(chess.Start(), "e4 e5 Ke3", 4)
	if bad, is := errors.AsType[*BadLine](err); !is || len(bad.Good) != 2 || bad.Reading.Reason.Kind != typed.WrongWay {
		t.Errorf("got %#v", err)
	}
}

func TestEverySuggestedOpeningIsFoundAgain(t *testing.T) {
	for _, o := range opening.Search("") {
		if short := suggestedName(o); short != o.Name {
			if got, _, _ := opening.Named(short); got != o {
				t.Errorf("%q gives %q, want %q", short, got.Name, o.Name)
			}
		}
	}
}
