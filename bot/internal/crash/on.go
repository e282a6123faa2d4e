//go:build crashpoints

package crash

import (
	"os"
	"strconv"
	"strings"
	"sync/atomic"
)

var (
	armed     Point
	countdown atomic.Int64
)

// CRASH_AT=after-commit:3 kills the process the third time it gets there.
func init() {
	name, count, _ := strings.Cut(os.Getenv("CRASH_AT"), ":")
	times, _ := strconv.ParseInt(count, 10, 64)
	armed = Point(name)
	countdown.Store(times)
}

// At marks that a point has been reached.
func At(point Point) {
	if point != armed || countdown.Add(-1) > 0 {
		return
	}
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		_ = self.Kill()
	}
	select {}
}
