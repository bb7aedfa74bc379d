//go:build unix

// Stopwatch runs a program and writes its wall time in nanoseconds, its peak
// memory in bytes and its exit status to a file:
//
//	stopwatch REPORT PROGRAM [ARGUMENT...]
//
// Linux counts a parent's peak memory toward its child's, so the parent has to
// be a small process like this one, not the benchmark.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: stopwatch REPORT PROGRAM [ARGUMENT...]")
	}
	program := exec.Command(os.Args[2], os.Args[3:]...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	start := time.Now()
	err := program.Run()
	elapsed := time.Since(start)
	if program.ProcessState == nil {
		log.Fatal(err)
	}
	peak := float64(program.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	report := fmt.Appendf(nil, "%d %.0f %d\n", elapsed, peak, program.ProcessState.ExitCode())
	if err := os.WriteFile(os.Args[1], report, 0o666); err != nil {
		log.Fatal(err)
	}
}
