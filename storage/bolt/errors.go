package bolt

import (
	"errors"
	"fmt"
	"runtime/debug"

	"pawnpost/storage"
)

// The errors that callers can tell apart with errors.Is. A missing file or folder
// is fs.ErrNotExist, and a file that would be overwritten is fs.ErrExist.
var (
	// ErrNewer means that a later release has written the file.
	ErrNewer = errors.New("the store was written by a newer version of Pawnpost")
	// ErrDamaged means that the file, or the part of it that was needed, cannot be
	// read as a store.
	ErrDamaged = errors.New("the file is damaged or is not a Pawnpost store")
	// ErrInUse means that another process holds the file.
	ErrInUse = errors.New("the store is in use by another process")
	// ErrClosed means that Close has been called.
	ErrClosed = errors.New("the store is closed")
	// ErrInDoubt is the one error of Commit after which the change may be in the
	// store: the disk took it, and then kept refusing to confirm it.
	ErrInDoubt = storage.ErrInDoubt
)

var (
	errInUse    = fmt.Errorf("%w; stop the other Pawnpost first", ErrInUse)
	errNotAFile = errors.New("it is a folder or a device; give the path of a file")
)

// damage is ErrDamaged with its cause and what to do.
type damage struct{ cause, advice string }

func damaged(format string, args ...any) error {
	return &damage{fmt.Sprintf(format, args...), "restore a backup with `pawnpost restore FILE --replace`"}
}

func (d *damage) Error() string { return fmt.Sprintf("%v (%s); %s", ErrDamaged, d.cause, d.advice) }

func (d *damage) Unwrap() error { return ErrDamaged }

// guard turns what bbolt does on a bad page, a panic or a memory fault, into
// ErrDamaged.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged("a page cannot be read: %.200s", fmt.Sprint(cause))
		}
	}()
	return work()
}

// inFile names the file in an error, if there is one.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}
