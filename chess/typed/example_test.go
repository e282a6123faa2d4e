package typed_test

import (
	"fmt"

	"pawnpost/chess"
	"pawnpost/chess/typed"
)

func ExampleRead() {
	p := chess.Start()
	for _, text := range []string{"knight to f3", "Nxf3", "Bc4", "b4 you go"} {
		switch r := typed.Read(p, text, typed.Options{}); r.Verdict {
		case typed.Play:
			fmt.Println(p.SAN(r.Move))
		case typed.Ask:
			fmt.Println(r.Question, r.Choices)
		case typed.Refuse:
			fmt.Println(r.Reason)
		case typed.Ignore:
			fmt.Println("(chat)")
		}
	}
	// Output:
	// Nf3
	// That move takes nothing. Play it anyway? [g1f3]
	// Your bishop on f1 can't reach c4: your pawn on e2 is in the way.
	// (chat)
}

func ExampleComplete() {
	p := chess.Start()
	for _, m := range typed.Complete(p, "g1", typed.Options{}) {
		fmt.Println(typed.German.SAN(p, m), typed.Describe(p, m))
	}
	// Output:
	// Sf3 knight g1 to f3
	// Sh3 knight g1 to h3
}

func ExampleSplit() {
	fmt.Printf("%q\n", typed.Split("1. e4 e5 2. knight to f3, then b8 c6"))
	// Output: ["e4" "e5" "knight to f3" "b8 c6"]
}
