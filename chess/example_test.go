package chess_test

import (
	"errors"
	"fmt"
	"log"

	"pawnpost/chess"
)

func Example() {
	line := chess.NewLine(chess.Start())
	for _, text := range []string{"f3", "e5", "g4", "Qh4"} {
		m, err := line.Position().ParseSAN(text)
		if err != nil {
			log.Fatal(err)
		}
		if line, err = line.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	outcome := line.Outcome()
	fmt.Println(outcome.Result, outcome.Ending)
	fmt.Println(line.Position().FEN())
	// Output:
	// 0-1 checkmate
	// rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3
}

func ExampleParseFEN() {
	_, err := chess.ParseFEN("4k3/8/8/8/8/8/4R3/4K3 w - -", chess.Standard)
	fmt.Println(err)
	// Output: invalid FEN: it is White's move, but Black is in check from e2
}

func ExamplePosition_ParseSAN() {
	p, err := chess.ParseFEN("4k3/8/8/8/8/8/8/1N2KN2 w - -", chess.Standard)
	if err != nil {
		log.Fatal(err)
	}
	_, err = p.ParseSAN("Nd2")
	fmt.Println(errors.Is(err, chess.ErrAmbiguousMove))
	fmt.Println(err)
	// Output:
	// true
	// ambiguous move Nd2: Nbd2 or Nfd2
}

func ExamplePosition_Perft() {
	fmt.Println(chess.Start().Perft(3))
	// Output: 8902
}

func ExampleStartChess960() {
	p, err := chess.StartChess960(0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.FEN())
	// Output: bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1
}
