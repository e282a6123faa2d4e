package pgtest

import "syscall"

// endWithParent leaves no server behind a test that times out.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = quit }
