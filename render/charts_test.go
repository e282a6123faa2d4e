package render

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"
)

type still interface {
	PNG() ([]byte, error)
	AltText() string
}

var firstGame = time.Date(2026, 3, 14, 18, 30, 0, 0, time.UTC)

// swings is a seeded game with a bad move now and then.
func swings(plies int) WinGraph {
	random, g := rand.New(rand.NewPCG(5, 6)), WinGraph{Chances: []float64{52}}
	for ply := 1; ply <= plies; ply++ {
		loss := 3 * random.Float64()
		if random.IntN(7) == 0 {
			severity := 1 + random.IntN(3)
			loss += float64(3 * severity * severity)
			g.Marks = append(g.Marks, GraphMark{ply, severity})
		}
		g.Chances = append(g.Chances, min(max(g.Chances[ply-1]+loss*float64(1-2*(ply%2)), 0), 100))
	}
	return g
}

func ratings(name string, rating, games int, apart time.Duration) RatingSeries {
	random, s := rand.New(rand.NewPCG(uint64(rating), 7)), RatingSeries{Name: name}
	for game := range games {
		s.Points = append(s.Points, RatingPoint{firstGame.Add(time.Duration(game) * apart), rating})
		rating += random.IntN(33) - 16
	}
	return s
}

func swiss(players, rounds int) Table {
	t := Table{Title: "Winter Swiss", Head: []string{"#", "Player", "Points"}, NameColumn: 1}
	for round := range rounds {
		t.Head = append(t.Head, "R"+strconv.Itoa(round+1))
	}
	for i := range players {
		row := []string{strconv.Itoa(i + 1), fmt.Sprintf("Player %d", i*37%players+1), fmt.Sprintf("%d½", (players-i)*rounds/(players+1))}
		for round := range rounds {
			row = append(row, fmt.Sprintf("%d%c%s", (i+round*11+1)%players+1, "wb"[(i+round)%2], []string{"1", "½", "0"}[(i+2*round)%3]))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func oddNames() Table {
	t := Table{Title: "Names\nof \x00every kind ♞", Head: []string{"#", "Player", "Points"}, NameColumn: 1}
	for i, name := range []string{
		"Zoe\u0308 Łukasz Nguyễn", "Ладья Ίππος", "将棋 fan 🦄", "𝓚𝓷𝓲𝓰𝓱𝓽 Ｗｉｄｅ", "tab\there\r\n\u202enext\x1b\xff",
		"Z\u0336\u0351\u0352\u0353\u0354\u0355\u0356algo", "שחמט 64", "لاعب شطرنج", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW", "\u200b\u3164",
	} {
		t.Rows = append(t.Rows, []string{strconv.Itoa(i + 1), name, "½"})
	}
	return t
}

func goldenCharts() map[string]still {
	const day = 24 * time.Hour
	return map[string]still{
		"graph":      swings(80),
		"graph-late": WinGraph{Start: 45, Chances: []float64{50, 85, 60, 62, 48, 100}, Marks: []GraphMark{{1, 3}, {2, 2}, {4, 1}}},
		"ratings": RatingChart{[]RatingSeries{
			ratings("Correspondence", 1500, 12, 20*day), ratings("Live", 1420, 150, 36*time.Hour), ratings("Puzzles", 1650, 60, 3*day),
		}},
		"ratings-one":     RatingChart{[]RatingSeries{ratings("Live", 1516, 1, 0)}},
		"ratings-instant": RatingChart{[]RatingSeries{ratings("Live", 1500, 6, 0)}},
		"ratings-many":    RatingChart{[]RatingSeries{ratings("Live", 1800, 5000, 9*time.Hour)}},
		"table": Table{
			Title: "Club championship", Head: []string{"#", "Player", "1", "2", "3", "4", "Points", "SB"}, NameColumn: 1,
			Rows: [][]string{
				{"1", "knight_owl", "×", "1", "½", "1", "2½", "3.25"},
				{"2", "The longest name in the whole club", "0", "×", "1", "1", "2", "1.5"},
				{"3", "Zugzwang", "½", "0", "×", "", "½", "1.25"},
				{"4", "en passant", "0", "0", "", "×", "0", "0"},
			},
		},
		"table-swiss": swiss(12, 5),
		"table-names": oddNames(),
	}
}

// awkwardCharts hold what a caller could pass at worst.
func awkwardCharts() map[string]still {
	long := string(make([]byte, 500)) + fmt.Sprintf("%01000d", 0) + "🦄"
	return map[string]still{
		"empty graph":  WinGraph{},
		"one position": WinGraph{Chances: []float64{70}},
		"no numbers": WinGraph{
			Start: -3, Chances: []float64{math.NaN(), math.Inf(1), -5}, Marks: []GraphMark{{-1, 1}, {3, 1}, {1, 0}, {1, 4}, {0, 3}},
		},
		"longest game": swings(2000),
		"empty chart":  RatingChart{[]RatingSeries{{Name: "Live"}}},
		"extremes":     RatingChart{[]RatingSeries{{long, []RatingPoint{{firstGame, math.MaxInt}, {time.Time{}, math.MinInt}}}}},
		"empty table":  Table{},
		"ragged table": Table{Title: long, Head: []string{long}, Rows: [][]string{nil, {long, long, long}}, NameColumn: 7},
		"large table":  swiss(128, 27),
	}
}

func drawn(tb testing.TB, s still) []byte {
	tb.Helper()
	file, err := s.PNG()
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func TestGoldenCharts(t *testing.T) {
	for name, s := range goldenCharts() {
		t.Run(name, func(t *testing.T) { wantGolden(t, name, drawn(t, s)) })
	}
}
