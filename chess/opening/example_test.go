package opening_test

import (
	"fmt"
	"log"

	"pawnpost/chess"
	"pawnpost/chess/opening"
)

func ExampleAt() {
	p, err := chess.ParseFEN("rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6", chess.Standard)
	if err != nil {
		log.Fatal(err)
	}
	if found, ok := opening.At(p); ok {
		fmt.Println(found.ECO, found.Name)
	}
	// Output: B20 Sicilian Defense
}
