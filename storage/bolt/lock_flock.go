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

// takeOver gives a draft the owner and mode of the file that it will replace, as far as this user may.
func takeOver(draft, old *os.File) {
	if info, err := old.Stat(); err == nil {
		if owner, known := info.Sys().(*syscall.Stat_t); known {
			_ = draft.Chown(int(owner.Uid), int(owner.Gid))
		}
		_ = draft.Chmod(info.Mode())
	}
}

// handOver gives a file or folder to the owner of a store, as far as this user may.
func handOver(path, store string) {
	if info, err := os.Stat(store); err == nil {
		if owner, known := info.Sys().(*syscall.Stat_t); known {
			_ = os.Lchown(path, int(owner.Uid), int(owner.Gid))
		}
	}
}
