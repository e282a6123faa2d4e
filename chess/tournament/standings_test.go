package tournament

import (
	"encoding/csv"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func expectTable(t *testing.T, event Tournament, want ...string) {
	t.Helper()
	var got []string
	for _, r := range event.Crosstable().Rows {
		got = append(got, fmt.Sprintf("%d %s %v %v %v |%s|",
			r.Rank, r.Entrant.Player.Name, r.Points, r.Buchholz, r.SonnebornBerger, strings.Join(r.Cells, "|")))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRoundRobinTiebreaks(t *testing.T) {
	// 1-4 0:1, 2-3 1:0; 4-3 ½, 1-2 1:0; 2-4 1:0, 3-1 0:1. Points: 2, 2, ½, 1½.
	event := record(t, started(t, Settings{Format: RoundRobin}, 4), BlackWins, WhiteWins, Draw, WhiteWins, WhiteWins, BlackWins)
	expectTable(t, event,
		"1 P1 2 4 2.5 ||1|0|1|",      // Buchholz 2 + 1½ + ½; Sonneborn-Berger 2 + ½
		"2 P2 2 4 2 |0||1|1|",        // 2 + 1½ + ½; 1½ + ½
		"3 P4 1.5 4.5 2.25 |1|0||½|", // 2 + 2 + ½; 2 + ½×½
		"4 P3 0.5 5.5 0.75 |0|0|½||", // 2 + 2 + 1½; ½×1½
	)
}

func TestSwissTiebreaks(t *testing.T) {
	event := entered(t, Settings{Format: Swiss}, 5)
	event.Round, event.Pairings = 3, []Pairing{
		{Round: 1, Seats: [2]Seat{0, 2}, Result: WhiteWins}, {Round: 1, Seats: [2]Seat{3, 1}, Result: Draw},
		{Round: 2, Seats: [2]Seat{4, 0}, Result: WhiteForfeits}, {Round: 2, Seats: [2]Seat{1, 2}, Result: WhiteWins},
		{Round: 3, Seats: [2]Seat{0, 1}, Result: Draw}, {Round: 3, Seats: [2]Seat{2, 3}, Result: Void},
	}
	event.Entrants[4].Bye, event.Entrants[3].Bye, event.Entrants[4].Withdrawn = 1, 2, true
	expectTable(t, event,
		"1 P1 2.5 4.5 3.5 |5w1|4b+|2w½|", // Buchholz 0 + own 2½ + 2; Sonneborn-Berger 0 + own 2½ + ½×2
		"2 P2 2 4 2 |3b½|5w1|1b½|",       // 1½ + 0 + 2½; ½×1½ + 0 + ½×2½
		"3 P4 1.5 3.5 2.5 |2w½|bye|5bx|", // 2 + own 1½; ½×2 + own 1½
		"4 P5 1 3 1 |bye|1w-||",          // own 1 for each round; own 1
		"5 P3 0 4.5 0 |1b0|2b0|3wx|",     // 2½ + 2; nothing
	)
}

func TestRoundsAfterAWithdrawalAreDrawsForOpponents(t *testing.T) {
	event := entered(t, Settings{Format: Swiss}, 3)
	event.Round, event.Pairings = 2, []Pairing{{Round: 1, Seats: [2]Seat{0, 1}, Result: Draw}, {Round: 2, Seats: [2]Seat{2, 0}, Result: BlackWins}}
	event.Entrants[2].Bye, event.Entrants[1].Withdrawn = 1, true
	expectTable(t, event,
		"1 P1 1.5 2 1.5 |3w½|2b1|", // P2's ½ and a draw + 1; ½×1 + 1
		"2 P3 1 2.5 1 |bye|1w0|",   // own 1 + 1½; own 1
		"3 P2 0.5 2 0.75 |1b½||",   // 1½ + own ½; ½×1½
	)
}

func TestBuchholzComesFirstInASwissOnly(t *testing.T) {
	a, b := Standing{Buchholz: 5, SonnebornBerger: 1}, Standing{Buchholz: 4, SonnebornBerger: 2}
	if Swiss.byScore(a, b) >= 0 || RoundRobin.byScore(a, b) <= 0 || Swiss.byScore(Standing{Wins: 1}, Standing{}) >= 0 {
		t.Error("tiebreaks are out of order")
	}
}

func TestLevelPlayersShareARank(t *testing.T) {
	event := record(t, started(t, Settings{Format: RoundRobin, Double: true}, 2), WhiteWins, WhiteWins)
	expectTable(t, event, "1 P1 1 2 1 ||1 0|", "1 P2 1 2 1 |0 1||")
}

func TestCSV(t *testing.T) {
	event := record(t, started(t, Settings{Format: Swiss}, 2), BlackWins).Forget(1, noon)
	var out strings.Builder
	expect(t, event.WriteCSV(&out), nil)
	want := "\uFEFFNo,Rank,Name,Points,Buchholz,Sonneborn-Berger,Wins,Withdrawn,Round 1\r\n" +
		"1,1,P2,1,0,0,1,no,2b1\r\n2,2,Anonymous,0,1,0,0,no,1w0\r\n"
	if out.String() != want {
		t.Errorf("got %q", out.String())
	}
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-x": "'-x", "@a": "'@a", " \t=1": "'=1", "＝1": "'＝1", "007": "'007",
		"1/2": "'1/2", "True": "'True", "May 4": "'May 4", "a;=1": "a;'=1", "a\r\n=1": "a =1",
		"May": "May", "bob99": "bob99", `Zoë, "Z"`: `Zoë, "Z"`, "Таль": "Таль",
	} {
		out.Reset()
		event.Entrants[1].Player.Name = name
		expect(t, event.WriteCSV(&out), nil)
		records, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
		expect(t, err, nil)
		if got := records[1][2]; got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}

func TestOnlyGamesThatCountKeepALeaverInARoundRobin(t *testing.T) {
	// 1-3 1:0 and 3-2 0:1 are the leaver's first two of four games; 1-2 is a draw.
	event := entered(t, Settings{Format: RoundRobin, Double: true}, 3)
	event.State, event.Round, event.Entrants[2].Withdrawn, event.Pairings = Running, 4, true, []Pairing{
		{ID: 1, Round: 1, Seats: [2]Seat{0, 2}, Result: WhiteWins}, {ID: 2, Round: 2, Seats: [2]Seat{2, 1}, Result: BlackWins},
		{ID: 3, Round: 3, Seats: [2]Seat{0, 1}, Result: Draw}, {ID: 4, Round: 4, Seats: [2]Seat{2, 0}, Result: WhiteForfeits},
	}
	expectTable(t, event,
		"1 P1 2.5 1.5 0.75 ||½|1 +|", // Buchholz 0 + 1½ + 0; Sonneborn-Berger ½×1½
		"2 P2 1.5 2.5 1.25 |½||1|",   // 0 + 2½; ½×2½
		"3 P3 0 6.5 0 |0 -|0||",      // 2½ + 1½ + 2½; nothing
	)
	second := event.Pairings[1]
	for _, second.Result = range []Result{WhiteForfeits, Void, Pending} {
		cancelled, err := event.with(second).Cancel(noon)
		expect(t, err, nil)
		expectTable(t, cancelled, "1 P1 0.5 0.5 0.25 ||½|", "1 P2 0.5 0.5 0.25 |½||")
	}
}
