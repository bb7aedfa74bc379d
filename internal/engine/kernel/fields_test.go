package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/sudoku/internal/testkit"
)

// checkFields fills a text with runs of a random class, and holds Ends, Skip and their twins to plain loops.
func checkFields(t *testing.T, rng *rand.Rand, text []byte, ends []uint32) {
	t.Helper()
	var class Class
	var members []byte
	for range 1 + rng.IntN(100) {
		b := byte(rng.Uint32())
		if class.Add(b) != (b < 0x80) {
			t.Fatalf("Add(%d) is wrong", b)
		} else if b < 0x80 {
			members = append(members, b)
		}
	}
	sought, rarity := byte(rng.Uint32()), 1+rng.IntN(1<<rng.IntN(8))
	for i := range text {
		if text[i] = sought; rng.IntN(rarity) > 0 && members != nil {
			text[i] = members[rng.IntN(len(members))]
		} else if rng.IntN(4) == 0 {
			text[i] = byte(rng.Uint32())
		}
	}

	from, past := rng.IntN(len(text)+1), rng.IntN(10)
	var found, starts, skipped []uint32
	for i := from; i < len(text) && len(found) < len(ends); i++ {
		if text[i] == sought {
			found = append(found, uint32(i+1))
		}
	}
	for i := range ends {
		start := i*len(text)/len(ends) + rng.IntN(8)
		end := start + past
		for end < len(text) && slices.Contains(members, text[end]) {
			end++
		}
		starts, skipped = append(starts, uint32(start)), append(skipped, uint32(end))
	}
	for _, find := range []func([]byte, int, byte, []uint32) int{Ends, endsPortable} {
		if clear(ends); !slices.Equal(ends[:find(text, from, sought, ends)], found) {
			t.Fatalf("the ends of %q in %q from %d are %v, want %v", sought, text, from, ends, found)
		}
	}
	for _, skip := range []func([]byte, *Class, []uint32, int, []uint32){Skip, skipPortable} {
		clear(ends)
		if skip(text, &class, starts, past, ends); !slices.Equal(ends, skipped) {
			t.Fatalf("%q in %q, %d past %v, end at %v, want %v", members, text, past, starts, ends, skipped)
		}
	}
}

func TestEndsAndSkip(t *testing.T) {
	rng := testkit.Rand(1)
	for range 5000 {
		checkFields(t, rng, make([]byte, rng.IntN(600)), make([]uint32, rng.IntN(100)))
	}
}
