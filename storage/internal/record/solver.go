package record

import (
	"time"

	"pawnpost/chess/puzzle"
	"pawnpost/chess/rating"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedRating struct {
	Value      float64   `json:"value,omitzero"`
	Deviation  float64   `json:"deviation,omitzero"`
	Volatility float64   `json:"volatility,omitzero"`
	Updated    time.Time `json:"updated,omitzero"`
}

func storeRating(r rating.Rating) storedRating {
	return storedRating{Value: r.Value, Deviation: r.Deviation, Volatility: r.Volatility, Updated: r.Updated.UTC()}
}

func (s storedRating) load() rating.Rating {
	return rating.Rating{Value: s.Value, Deviation: s.Deviation, Volatility: s.Volatility, Updated: s.Updated.UTC()}
}

type solver struct {
	Rating     storedRating `json:"rating,omitzero"`
	Tried      int          `json:"tried,omitzero"`
	Solved     int          `json:"solved,omitzero"`
	Run        int          `json:"run,omitzero"`
	BestRun    int          `json:"best_run,omitzero"`
	Themes     []themeTally `json:"themes,omitzero"`
	Streak     int          `json:"streak,omitzero"`
	BestStreak int          `json:"best_streak,omitzero"`
	StreakDay  int          `json:"streak_day,omitzero"`
	Current    string       `json:"current,omitzero"`
	SetAside   string       `json:"set_aside,omitzero"`
	Theme      string       `json:"theme,omitzero"`
	Difficulty string       `json:"difficulty,omitzero"`
}

type themeTally struct {
	Theme  string `json:"theme"`
	Tried  int    `json:"tried,omitzero"`
	Solved int    `json:"solved,omitzero"`
}

func storeSolver(s storage.Solver) solver {
	return solver{
		Rating: storeRating(s.Rating), Tried: s.Tried, Solved: s.Solved, Run: s.Run, BestRun: s.BestRun,
		Themes: each(s.Themes, func(t puzzle.ThemeTally) themeTally { return themeTally{string(t.Theme), t.Tried, t.Solved} }),
		Streak: s.Streak.Length, BestStreak: s.Streak.Best, StreakDay: int(s.Streak.Last),
		Current: string(s.Current), SetAside: string(s.SetAside), Theme: string(s.Theme), Difficulty: string(s.Difficulty),
	}
}

func (s solver) load() storage.Solver {
	return storage.Solver{
		Progress: puzzle.Progress{
			Rating: s.Rating.load(), Tally: puzzle.Tally{Tried: s.Tried, Solved: s.Solved}, Run: s.Run, BestRun: s.BestRun,
			Themes: each(s.Themes, func(t themeTally) puzzle.ThemeTally {
				return puzzle.ThemeTally{Theme: puzzle.Theme(t.Theme), Tally: puzzle.Tally{Tried: t.Tried, Solved: t.Solved}}
			}),
		},
		Streak:  puzzle.Streak{Length: s.Streak, Best: s.BestStreak, Last: puzzle.Day(s.StreakDay)},
		Current: puzzle.ID(s.Current), SetAside: puzzle.ID(s.SetAside), Theme: puzzle.Theme(s.Theme), Difficulty: puzzle.Difficulty(s.Difficulty),
	}
}

type storedAttempt struct {
	Version   uint64    `json:"version,omitzero"`
	Guild     uint64    `json:"guild,string,omitzero"`
	Member    uint64    `json:"member,string,omitzero"`
	Puzzle    string    `json:"puzzle,omitzero"`
	Played    int       `json:"played,omitzero"`
	Variation int       `json:"variation,omitzero"`
	Last      string    `json:"last,omitzero"`
	Hint      string    `json:"hint,omitzero"`
	GaveUp    bool      `json:"gave_up,omitzero"`
	Missed    bool      `json:"missed,omitzero"`
	Hinted    bool      `json:"hinted,omitzero"`
	Shown     bool      `json:"shown,omitzero"`
	Again     bool      `json:"again,omitzero"`
	Gain      int       `json:"gain,omitzero"`
	Post      time.Time `json:"post,omitzero"`
	Counted   bool      `json:"counted,omitzero"`
}

var hintNames = names[puzzle.Hint]{puzzle.NoHint: "", puzzle.PieceHint: "piece", puzzle.MoveHint: "move"}

func storeAttempt(c *conversion, a storage.Attempt) storedAttempt {
	return storedAttempt{
		Version: uint64(a.Version), Guild: uint64(a.Guild), Member: uint64(a.Member), Puzzle: string(a.Puzzle),
		Played: a.Played, Variation: a.Variation, Last: a.Last, Hint: hintNames.name(c, a.Hint),
		GaveUp: a.GaveUp, Missed: a.Missed, Hinted: a.Hinted, Shown: a.Shown,
		Again: a.Again, Gain: a.Gain, Post: a.Post.UTC(), Counted: a.Counted,
	}
}

func (s storedAttempt) load(c *conversion) storage.Attempt {
	return storage.Attempt{
		Attempt: puzzle.Attempt{
			Played: s.Played, Variation: s.Variation, Last: s.Last, Hint: hintNames.value(c, s.Hint),
			GaveUp: s.GaveUp, Missed: s.Missed, Hinted: s.Hinted, Shown: s.Shown,
		},
		Version: storage.Version(s.Version), Guild: ids.Guild(s.Guild), Member: ids.Member(s.Member), Puzzle: puzzle.ID(s.Puzzle),
		Again: s.Again, Gain: s.Gain, Post: s.Post.UTC(), Counted: s.Counted,
	}
}
