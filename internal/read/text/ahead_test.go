package text

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesAreFoundWhateverTheyHoldAndHoweverTheyArrive(t *testing.T) {
	var want []string
	for _, length := range []int{0, 1, 1021, 1022, 1023, 1024, 5000} {
		letters := strings.Repeat("a", length)
		want = append(want, "é"+letters, letters+"é", letters+"\t", "\x00"+letters+"│")
	}
	for _, end := range []string{"\n", "\r", "\r\n"} {
		text := strings.Join(want, end)
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			var got []string
			for in := NewInput(source); in.Line(0) != nil; in.SkipLines(1) {
				got = append(got, string(in.Line(0).Raw))
			}
			if !slices.Equal(got, want) {
				t.Errorf("lines that end with %q, from a %T: got %d that differ from the %d written", end, source, len(got), len(want))
			}
		}
	}
}
