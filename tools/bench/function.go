package main

import (
	"fmt"
	"os/exec"
	"path"
	"regexp"
)

var benchmarkResult = regexp.MustCompile(`(\S+) ns/board\s.*\s(\d+) allocs/op`)

// function times one of the Go benchmarks of a package, which check their answers
// on many different boards. Of one with several parts it takes the mean. They run
// in a process of their own, because one binary cannot hold both the vector and
// the purego build.
func (l *lab) function(name, pkg, benchmark, tags string) *contender {
	tests := l.compile(path.Base(module+pkg)+tags+".test", pkg, "test", "-c", "-tags="+tags)
	args := []string{"-test.run=^$", "-test.bench=^" + benchmark + "$", "-test.benchmem", fmt.Sprintf("-test.benchtime=%fs", 0.2*l.scale+0.001)}
	return &contender{name: name, run: func() (sample, error) {
		output, err := exec.CommandContext(l.ctx, tests, args...).CombinedOutput()
		if err != nil {
			return sample{}, fmt.Errorf("%w\n%s", err, output)
		}
		parts := benchmarkResult.FindAllStringSubmatch(string(output), -1)
		if parts == nil {
			return sample{}, fmt.Errorf("no result of %s in %q", benchmark, output)
		}
		s := sample{boards: 1}
		for _, figures := range parts {
			var nanoseconds, allocations float64
			if _, err := fmt.Sscan(figures[1]+" "+figures[2], &nanoseconds, &allocations); err != nil {
				return sample{}, err
			}
			s.nanoseconds += nanoseconds / float64(len(parts))
			s.allocations += allocations
		}
		return s, nil
	}}
}
