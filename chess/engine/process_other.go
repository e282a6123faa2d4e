//go:build !unix

package engine

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func killAll(p *os.Process) { _ = p.Kill() }

func lowerPriority(*os.Process) {}
