// Package crash names the moments at which a test may kill the process. They do
// nothing unless the binary is built with the tag crashpoints.
package crash

// Point is a moment in the life of a move.
type Point string

// The points.
const (
	BeforeCommit Point = "before-commit"
	AfterCommit  Point = "after-commit"
	AfterPosting Point = "after-posting"
)
