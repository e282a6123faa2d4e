//go:build !crashpoints

package crash

// At marks that a point has been reached.
func At(Point) {}
