//go:build !unix

package pgtest

import (
	"os"
	"os/exec"
)

const supported = false

var quit = os.Kill

func confine(*exec.Cmd) error { return nil }
