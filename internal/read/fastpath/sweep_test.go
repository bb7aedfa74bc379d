package fastpath

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit"
)

func pick[T any](rng *rand.Rand, of ...T) T { return of[rng.IntN(len(of))] }

// randomLayout also returns the text of each part, in which a 5 is a cell.
func randomLayout(rng *rand.Rand) (l *layout, fixed []string) {
	fixed = []string{pick(rng, "", `"`, "555,")}
	for range rng.IntN(4) {
		fixed = append(fixed, pick(rng, ",", `","`, `",`, "\n5\n", ",555555555555,5555,"))
	}
	fixed = append(fixed, pick(rng, "\n", "\"\n", ",555\r\n", `"},`))
	l = &layout{}
	for i, written := range fixed {
		p := part{width: len(written)}
		for offset, b := range []byte(written) {
			if l.last = b; b != '5' {
				p.probes = withByte(p.probes, offset, b, 0xff)
			}
		}
		if i+1 < len(fixed) {
			class, end := *pick(rng, text.Digits, text.AllBut(`"\`), text.SetOf("0123abc_")), fixed[i+1][0]
			class[end] = false
			p.gap = newGap(class, rng.IntN(2), pick(rng, 3, 12, 70))
			switch g := p.gap; rng.IntN(8) {
			case 0:
				g.noLeadingZero = true
			case 1:
				g.isTested, g.test = true, func(written []byte) bool { return !bytes.HasSuffix(written, []byte("1")) }
			case 2, 3, 4:
				g.allowEscapes(&row.Syntax{Lead: pick[byte](rng, '"', '\\'), Quoted: true, EscapeWidth: func([]byte) int { return 2 }}, end, true)
			}
		}
		l.parts = append(l.parts, p)
	}
	return l, fixed
}

func randomRow(rng *rand.Rand, l *layout, fixed []string) (written []byte) {
	for i, p := range l.parts {
		if written = append(written, fixed[i]...); p.gap != nil {
			written = append(written, strings.Repeat(pick(rng, "2", "3"), p.gap.shortest+rng.IntN(p.gap.longest-p.gap.shortest+1))...)
		}
	}
	return written
}

func TestASweepTakesOnlyWhatMeasureDoes(t *testing.T) {
	rng, s := testkit.Rand(1), new(sweep)
	for range 30000 {
		l, fixed := randomLayout(rng)
		rows, lasts := 1+rng.IntN(8), bytes.Count(randomRow(rng, l, fixed), []byte{l.last})
		var data []byte
		for range rows {
			data = append(data, randomRow(rng, l, fixed)...)
		}
		slips := rng.IntN(3)
		for range slips {
			at := rng.IntN(len(data) + 1)
			data = slices.Concat(data[:at], []byte(pick(rng, "", "0", "1", "22", "x", ",", "\n", `"`, `\`, "é", "\x00")), data[min(len(data), at+rng.IntN(3)):])
		}
		// What lies in the padding must not complete a row.
		size := len(data) - rng.IntN(min(len(data), 2*slips)+1)
		data = append(data, make([]byte, padding)...)[:size]

		n := s.leading(l, data, 0, mostSwept, lasts)
		if slips == 0 && n != rows {
			t.Fatalf("%d rows of %q were taken, want %d", n, data, rows)
		}
		for row, at := 0, 0; row < n; row++ {
			var starts places
			at = l.measure(data, at, &starts, nil)
			for i := range l.parts {
				if starts[i] != int(s.starts[i][row]) || at != int(s.starts[0][row+1]) {
					t.Fatalf("row %d of %q: measure has the parts %v and the end %d", row, data, starts[:len(l.parts)], at)
				}
			}
		}
	}
}
