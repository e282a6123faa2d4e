//go:build unix

package engine

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the program a process group of its own, so that an engine behind a
// wrapper script dies with the script.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func killAll(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
	_ = p.Kill() // It may have left its group.
}

const niceness = 10

// lowerPriority covers the program's threads and children. The system refuses only if
// the priority is lower already.
func lowerPriority(p *os.Process) { _ = syscall.Setpriority(syscall.PRIO_PGRP, p.Pid, niceness) }
