package bot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestGamesListsTwoHundredInOrderOfUrgency(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts 200 games")
	}
	t.Parallel()
	c := newChat(t, true)
	c.start()
	const games = 200
	for i := range games {
		// The hours are a shuffle of 100 to 299. Ann is to move in the even games.
		players := []string{"Ann and Bo", "Bo and Ann"}[i%2]
		c.do("in #chess")
		c.do("%s start a game time:%dh", players, 100+i*37%games)
		c.wait(time.Second)
	}
	c.out.Reset()
	c.do("Ann: /games")
	for range games/10 - 1 {
		c.do("Ann presses Next")
	}

	var mine, theirs []int
	for _, entry := range regexp.MustCompile(`(Your move|Waiting).*<thread (\d+)>`).FindAllStringSubmatch(c.out.String(), -1) {
		var thread int
		_, err := fmt.Sscan(entry[2], &thread)
		c.check(err)
		hours := (thread - 1) * 37 % games
		if entry[1] == "Waiting" {
			theirs = append(theirs, hours)
		} else if mine = append(mine, hours); len(theirs) > 0 {
			t.Fatalf("thread %d waits for Ann, but comes after games that do not", thread)
		}
	}
	for _, hours := range [][]int{mine, theirs} {
		if !slices.IsSorted(hours) || len(slices.Compact(hours)) != games/2 {
			t.Errorf("want 100 different games, least time first, and got %v", hours)
		}
	}
	if !strings.HasSuffix(c.out.String(), "Page 20 of 20\n    | [Next game]\n    | [Previous] [Next (off)]\n") {
		t.Errorf("the last page ends wrongly:\n%s", &c.out)
	}
}
