package miner

import (
	"context"
	"errors"
	"fmt"

	"pawnpost/chess/engine"
)

// maxBarrenGames stops a run whose engine finds nothing, which would never end.
const maxBarrenGames = 500

// Job is a run of the miner.
type Job struct {
	Options
	// Path is the CSV file to create or to add to.
	Path string
	// Count is how many puzzles the file is to hold in the end.
	Count int
	// Seed picks the games.
	Seed uint32
	// Progress, if set, is called at the start and after each game.
	Progress func(Progress)
}

// Progress is how far a job has come.
type Progress struct {
	// Puzzles are in the file, and Added of them are from this run.
	Puzzles, Added int
	// Games were played in this run.
	Games int
}

// Mine adds puzzles to a file in Lichess's columns until it holds enough. However a run
// is stopped, the same job goes on from there and writes what an unbroken run would have.
func Mine(ctx context.Context, e engine.Engine, job Job) (progress Progress, err error) {
	file, err := openCollection(job.Path)
	if err != nil {
		return progress, err
	}
	defer func() { err = errors.Join(err, file.close()) }()
	progress.Puzzles = file.count
	// The last game is played again, as only some of its puzzles may have been written.
	name := gameName{job.Seed, file.lastGame[job.Seed]}
	for barren := 0; ; name.number++ {
		if job.Progress != nil {
			job.Progress(progress)
		}
		if file.count >= job.Count {
			return progress, nil
		}
		if barren++; barren > maxBarrenGames {
			return progress, fmt.Errorf("%s found no new puzzle in %d games", e.Name(), maxBarrenGames)
		}
		found, err := playGame(ctx, e, name, job.Options)
		if err != nil {
			return progress, err
		}
		progress.Games++
		for _, p := range found {
			if file.count < job.Count && !file.has(p) {
				if err := file.add(p); err != nil {
					return progress, err
				}
				progress.Puzzles, progress.Added, barren = file.count, progress.Added+1, 0
			}
		}
	}
}
