package storage

const maxProblems = 100

// Report is what the check of a whole store found.
type Report struct {
	// Records counts the records of each table by its name, such as "games".
	Records map[string]int
	// IndexEntries counts the entries of the indexes that Pawnpost keeps itself.
	IndexEntries int
	// Problems describes the first 100 faults, and Unlisted counts the rest.
	Problems []string
	Unlisted int
}

// OK reports whether the store is sound.
func (r Report) OK() bool { return len(r.Problems) == 0 }

// Add notes a fault.
func (r *Report) Add(problem string) {
	if len(r.Problems) < maxProblems {
		r.Problems = append(r.Problems, problem)
	} else {
		r.Unlisted++
	}
}
