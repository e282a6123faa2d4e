package bolt

import (
	"errors"
	"os"
)

// Probe returns why [Open] would refuse an existing store, or nil. It changes nothing,
// and like Open it examines only the file's header and roots.
func Probe(path string) error {
	s, err := released.openReadOnly(path, true)
	if err != nil {
		return inFile(path, err)
	}
	writable, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return inFile(path, errors.Join(explainOpen(err), s.Close()))
	}
	return inFile(path, errors.Join(writable.Close(), s.Close()))
}
