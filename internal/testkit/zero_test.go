package testkit

import (
	"strings"
	"testing"
)

type fragile struct{ n int }

func (f *fragile) Set(text string) {
	if text != "" {
		f.n = len(text)
	}
}

func TestZeroFaultsSeesPanicsAndGaps(t *testing.T) {
	const record = "testkit: func (*fragile) Set(string)\ntestkit: func (Shape) Size() int\n"
	faults := ZeroFaults(record, "testkit", fragile{}, "text")
	if len(faults) != 2 || !strings.Contains(faults[0], "nil pointer") || !strings.Contains(faults[1], "Shape.Size was not called") {
		t.Errorf("got %q", faults)
	}
}
