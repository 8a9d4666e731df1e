//go:build unix

package peer

import (
	"os"
	"syscall"
)

// ownGroup starts a program as a process group, so that the engine behind a script can be killed with it.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGKILL) }
