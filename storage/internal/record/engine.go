package record

import (
	"pawnpost/chess/engine"
	"pawnpost/chess/engine/computer"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/review"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

type storedComputer struct {
	Level  int    `json:"level,omitzero"`
	Seed   uint64 `json:"seed,string,omitzero"`
	Engine string `json:"engine,omitzero"`
}

func storeComputer(c storage.Computer) storedComputer {
	return storedComputer{Level: int(c.Level), Seed: c.Seed, Engine: c.Engine}
}

func (s storedComputer) load() storage.Computer {
	return storage.Computer{Level: computer.Level(s.Level), Seed: s.Seed, Engine: s.Engine}
}

type storedReview struct {
	Guild     uint64         `json:"guild,string,omitzero"`
	Key       string         `json:"key,omitzero"`
	Engine    string         `json:"engine,omitzero"`
	Positions []evaluation   `json:"positions,omitempty"`
	Missed    []storedPuzzle `json:"missed,omitempty"`
}

type evaluation struct {
	Centipawns int    `json:"cp,omitzero"`
	Mate       int    `json:"mate,omitzero"`
	Best       string `json:"best,omitzero"`
	Finding    uint8  `json:"finding,omitzero"`
}

func storeReview(c *conversion, r storage.Review) storedReview {
	return storedReview{
		Guild: uint64(r.Guild), Key: string(r.Key), Engine: r.Engine,
		Positions: each(r.Positions, func(e review.Evaluation) evaluation {
			return evaluation{int(e.Centipawns), e.Mate, e.Best, uint8(e.Finding)}
		}),
		Missed: each(r.Missed, func(p puzzle.Puzzle) storedPuzzle { return storePuzzle(c, storage.Puzzle{Puzzle: p}) }),
	}
}

func (s storedReview) load(c *conversion) storage.Review {
	positions := each(s.Positions, func(e evaluation) review.Evaluation {
		return review.Evaluation{Centipawns: engine.Centipawns(e.Centipawns), Mate: e.Mate, Best: e.Best, Finding: review.Finding(e.Finding)}
	})
	return storage.Review{
		Record: review.Record{Engine: s.Engine, Positions: positions}, Guild: ids.Guild(s.Guild), Key: storage.ReviewKey(s.Key),
		Missed: each(s.Missed, func(p storedPuzzle) puzzle.Puzzle { return p.load(c).Puzzle }),
	}
}
