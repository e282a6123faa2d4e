package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/pgn"
)

func ExampleReader() {
	reader := pgn.NewReader(strings.NewReader(`[Event "First"]
1. e4 e5 2. Ke3 *

[Event "Second"]
1. f3 e5 2. g4?? {Opens the diagonal.} Qh4# 0-1`))
	for {
		game, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if bad, ok := errors.AsType[*pgn.Error](err); ok {
			fmt.Println(bad)
			continue
		}
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(game.Tag("Event"), game.Result, game.Notes.At(3).Comment)
	}
	// Output:
	// game 1, line 2: 2. illegal move Ke3
	// Second 0-1 Opens the diagonal.
}

func ExampleWrite() {
	m, err := chess.Start().ParseSAN("e4")
	if err != nil {
		log.Fatal(err)
	}
	line, err := chess.NewLine(chess.Start()).Play(m)
	if err != nil {
		log.Fatal(err)
	}
	err = pgn.Write(os.Stdout, pgn.Game{
		Tags:  []pgn.Tag{{Name: "Event", Value: "Club night"}},
		Line:  line,
		Notes: pgn.Notes{1: {NAGs: []pgn.NAG{pgn.Good}, Clock: 5 * time.Minute, HasClock: true}},
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// [Event "Club night"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "?"]
	// [Black "?"]
	// [Result "*"]
	//
	// 1. e4 $1 { [%clk 0:05:00] } *
}
