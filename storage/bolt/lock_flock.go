//go:build unix && !aix && !solaris

package bolt

import (
	"errors"
	"os"
	"syscall"
)

// hold takes the lock that bbolt uses, even on a file that bbolt cannot open.
func hold(path string) (release func(), err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		abandon(file)
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errInUse
		}
		return nil, err
	}
	return func() { abandon(file) }, nil
}

// abandon releases a file, if it is still open. Closing alone would keep the lock
// for as long as a mapping lasts.
func abandon(file *os.File) {
	_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
	_ = file.Close()
}

// ownerOf returns the user and group of a file. If they are unknown it returns -1, which Chown takes for no change.
func ownerOf(path string) (uid, gid int) {
	if info, err := os.Stat(path); err == nil {
		if owner, known := info.Sys().(*syscall.Stat_t); known {
			return int(owner.Uid), int(owner.Gid)
		}
	}
	return -1, -1
}
