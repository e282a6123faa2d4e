//go:build !unix || aix || solaris

package bolt

import (
	"errors"
	"os"
)

// hold only probes the lock: Windows cannot replace a file that anyone has open.
func hold(path string) (release func(), err error) {
	s, err := attach(path, true)
	switch {
	case err == nil:
		return func() {}, s.Close()
	case errors.Is(err, ErrDamaged):
		return func() {}, nil
	default:
		return nil, err
	}
}

// abandon releases a file, if it is still open.
func abandon(file *os.File) { _ = file.Close() }

// ownerOf knows no owners, so a file keeps the rights that its folder gives it.
func ownerOf(string) (uid, gid int) { return -1, -1 }
