package bot

import (
	"testing"
)

func TestEveryFENOptionReadsAlike(t *testing.T) {
	t.Parallel()
	const (
		joined = "8/5k2/8/8/3P4/3K4/8/8_b_-_-_0_1"
		link   = "https://lichess.org/analysis/standard/" + joined + "?color=black"
	)
	for _, text := range []string{joined, link} {
		c := newChat(t, true)
		c.start()
		c.sees("from a set position", "Ann: /challenge opponent:@Bo fen:%s", text)
		c.sees("Black at the bottom", "Ann: /diagram fen:%s", text)
		c.sees("Black to move", "Ann: /puzzle post solution:Ke6 fen:%s", text)
		c.sees("from a set position", "Ann: /computer level:1 color:black fen:%s", text)
	}
	c := newChat(t, true)
	c.start()
	for _, command := range []string{"challenge", "diagram", "puzzle post solution:e4", "computer level:1"} {
		c.sees("That link has no position in it", "Ann: /%s fen:https://www.chess.com/game/live/1", command)
		c.sees("a variant that I don't play", "Ann: /%s fen:lichess.org/analysis/bughouse/%s", command, joined)
	}
}

func TestAnAttachmentThatIsNotUnicode(t *testing.T) {
	t.Parallel()
	c := newChat(t, true)
	c.start()
	c.sees("Зайцева, Анна vs Волков, Борис", "Ann attaches pgn-windows-1251.pgn to /review encoding:windows-1251")
	c.sees("I assumed Windows-1252", "Bo attaches pgn-windows-1251.pgn to /review")
	c.sees("I don't know that encoding", "Cy attaches pgn-windows-1251.pgn to /review encoding:russian")
	c.sees("I assumed Windows-1252", "Ida attaches pgn-windows-1251.pgn to /puzzle import")
	c.sees("I don't know that encoding", "Ida attaches pgn-windows-1251.pgn to /puzzle import encoding:russian")
	c.sees("piece letter is not English", "Di attaches pgn-piece-letters.pgn to /review")
}
