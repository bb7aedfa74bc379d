package tester

import (
	"errors"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// The launcher comes first, since python.exe may be only a link to the Store.
var pythons = []string{"py", "python", "python3"}

// startGroup starts cmd, and returns a function that ends it and its descendants.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	// Ctrl-C is for us alone, or it would look like a crash.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	// These fail for a process that has ended already.
	_ = cmd.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = cmd.Process.Kill()
		_ = windows.CloseHandle(job)
	}, nil
}
