package bolt

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// createNameless makes a file in a folder's file system, which vanishes when it is closed.
func createNameless(folder string) (*os.File, error) {
	descriptor, err := unix.Open(folder, unix.O_TMPFILE|unix.O_RDWR|unix.O_CLOEXEC, fileMode)
	if err != nil {
		return nil, err
	}
	file := os.NewFile(uintptr(descriptor), "/proc/self/fd/"+strconv.Itoa(descriptor))
	if !isAt(file, file.Name()) {
		return nil, errors.Join(errors.ErrUnsupported, file.Close())
	}
	return file, nil
}

func linkNameless(file *os.File, path string) error {
	if err := unix.Linkat(unix.AT_FDCWD, file.Name(), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW); err != nil {
		return &os.PathError{Op: "create", Path: path, Err: err}
	}
	return nil
}
