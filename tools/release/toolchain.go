package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

const commandPackage = "example.com/sudoku/cmd/sudoku"

type target struct{ system, arch string }

var host = target{runtime.GOOS, runtime.GOARCH}

func linkerFlags(version string) string { return "-ldflags=-s -w -X main.version=" + version }

// goCommand runs go for the target, overriding the settings that differ between machines.
func (t target) goCommand(args ...string) (output string, err error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+t.system, "GOARCH="+t.arch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false")
	command.Stderr = os.Stderr
	text, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(text)), nil
}
