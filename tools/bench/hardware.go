package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

func hardware() string {
	vectors := "no AVX2"
	switch {
	case cpu.X86.HasAVX512:
		vectors = "AVX-512"
	case cpu.X86.HasAVX2:
		vectors = "AVX2"
	case runtime.GOARCH == "arm64":
		vectors = "NEON"
	}
	return fmt.Sprintf("%s, %d cores, %s, %s/%s, %s", processor(), runtime.NumCPU(), vectors, runtime.GOOS, runtime.GOARCH, runtime.Version())
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); model != nil {
		return string(model[1])
	}
	if model, err := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
		return strings.TrimSpace(string(model))
	}
	return "Unknown processor"
}
