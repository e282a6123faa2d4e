package engine

import (
	"errors"
	"os/exec"
)

// ErrNotInstalled means that Find found no Stockfish.
var ErrNotInstalled = errors.New("found no stockfish on the PATH or in /usr/games")

// Find returns the path of Stockfish. Debian puts it in /usr/games, which is not on the
// PATH of a service.
func Find() (string, error) {
	for _, name := range []string{"stockfish", "/usr/games/stockfish"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", ErrNotInstalled
}
