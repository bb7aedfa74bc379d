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
	const record = "boardtest: func (*fragile) Set(string)\nboardtest: func (Shape) Size() int\n"
	faults := ZeroFaults(record, "boardtest", fragile{}, "text")
	if len(faults) != 2 || !strings.Contains(faults[0], "nil pointer") || !strings.Contains(faults[1], "Shape.Size was not called") {
		t.Errorf("got %q", faults)
	}
}
