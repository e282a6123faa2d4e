package bolt

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestALibraryThatRootMakesBelongsToTheStoresOwner(t *testing.T) {
	const bot = 10001
	path := filled(t, 1)
	if err := os.Chown(path, bot, bot); err != nil {
		t.Skip("only root can give a file away")
	}
	defer syscall.Umask(syscall.Umask(0o077))
	stock(t, path, "a", 1)
	for _, made := range []string{path + librarySuffix, filepath.Join(path+librarySuffix, "lock")} {
		var info syscall.Stat_t
		if err := syscall.Stat(made, &info); err != nil || info.Uid != bot || info.Gid != bot {
			t.Errorf("%s belongs to %d:%d, with error %v", made, info.Uid, info.Gid, err)
		}
	}
	if info, err := os.Stat(packsIn(path + librarySuffix)[0]); err != nil || info.Mode() != packMode {
		t.Errorf("the pack is %v, with error %v", info, err)
	}
}
