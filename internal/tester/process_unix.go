//go:build unix

package tester

import (
	"os/exec"
	"syscall"
)

var pythons = []string{"python3"}

// startGroup starts cmd, and returns a function that ends it and its descendants.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	// A session of its own also keeps it from the user's terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start() // the group may be gone
}
