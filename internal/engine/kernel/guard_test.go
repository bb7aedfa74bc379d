//go:build unix

package kernel

import (
	"bytes"
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"example.com/sudoku/internal/testkit"
)

// guardedPages returns memory between two pages that fault when touched.
func guardedPages(t *testing.T, atLeast int) []byte {
	t.Helper()
	page := os.Getpagesize()
	size := (atLeast/page + 1) * page
	all, err := unix.Mmap(-1, 0, page+size+page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unix.Munmap(all); err != nil {
			t.Error(err)
		}
	})
	inner := all[page : page+size]
	if err := unix.Mprotect(inner, unix.PROT_READ|unix.PROT_WRITE); err != nil {
		t.Fatal(err)
	}
	return inner
}

// guarded returns a copy of s that has a guard page just before or just after it.
func guarded[T any](t *testing.T, s []T, guardAfter bool) []T {
	t.Helper()
	size := len(s) * int(unsafe.Sizeof(s[0]))
	memory := guardedPages(t, size)
	if guardAfter {
		memory = memory[len(memory)-size:]
	}
	clone := unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), len(s))
	copy(clone, s)
	return clone
}

func TestNoAccessOutsideBuffers(t *testing.T) {
	samples := randomSamples(10, 2*widestGroup+1)
	for _, guardAfter := range []bool{false, true} {
		for n := 1; n <= len(samples); n++ {
			b := newBatch(samples[:n])
			b.boards, b.text = guarded(t, b.boards, guardAfter), guarded(t, b.text, guardAfter)
			b.puzzles, b.answers = guarded(t, b.puzzles, guardAfter), guarded(t, b.answers, guardAfter)
			b.check(t)

			// Swapped, the puzzles reach the text's end and the answers its start.
			b.puzzles, b.answers, b.samples = b.answers, b.puzzles, nil
			for i, s := range samples[:n] {
				b.samples = append(b.samples, judge(s.answer, s.puzzle))
				b.boards[i] = b.samples[i].digits
			}
			b.check(t)
		}

		for _, n := range []int{1, 255, 256, 257, 512} {
			checkEncode(t, guarded(t, make([]byte, n), guardAfter), guarded(t, make([]byte, n), guardAfter), 0)
		}
		blanks := bytes.Repeat([]byte("."), 81*widestGroup)
		checkCompare(t, guarded(t, blanks, guardAfter), guarded(t, blanks, guardAfter))

		for _, e := range engines {
			digits, text := &guarded(t, make([][81]byte, 1), guardAfter)[0], filledWith('.')
			if !e.decode(digits, &text) || *digits != [81]byte{} {
				t.Errorf("%s: the empty board became %v", e.name, digits)
			}
		}
	}
}

func TestFieldsAndSnappyStayWithinBuffers(t *testing.T) {
	rng := testkit.Rand(1)
	for i := range 1000 {
		guardAfter := i%2 == 0
		room := func(n int) []byte { return guarded(t, make([]byte, n), guardAfter) }
		checkFields(t, rng, room(1+rng.IntN(300)), guarded(t, make([]uint32, 1+rng.IntN(70)), guardAfter))
		block := randomSnappy(rng)
		checkUnsnappy(t, block, room)
		checkUnsnappy(t, damaged(rng, block), room)
	}
}
