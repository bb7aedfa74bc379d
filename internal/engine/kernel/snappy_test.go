package kernel

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klauspost/compress/s2"

	"example.com/sudoku/internal/testkit"
)

// randomSnappy returns a block with every type of element, which no one writer uses.
func randomSnappy(rng *rand.Rand) []byte {
	var elements []byte
	add := func(kind, n, number, width int) {
		elements = append(append(elements, byte(kind|n<<2)), binary.LittleEndian.AppendUint32(nil, uint32(number))[:width]...)
	}
	size := 0
	for range 1 + rng.IntN(40) {
		kind, length := rng.IntN(4), 1+rng.IntN([]int{17, 64}[rng.IntN(2)])
		distance := 1 + rng.IntN(max(1, min(size, []int{20, 2047}[rng.IntN(2)])))
		switch {
		case kind == 0 || size == 0:
			if width := 1 + rng.IntN(4); length > 60 || rng.IntN(4) == 0 {
				length = 1 + rng.IntN(min(width*256, 600))
				add(0, 59+width, length-1, width)
			} else {
				add(0, length-1, 0, 0)
			}
			for range length {
				elements = append(elements, byte(rng.Uint32()))
			}
		case kind == 1:
			length = 4 + length%8
			add(1, length-4+distance>>8<<3, distance, 1)
		default:
			add(kind, length-1, distance, 2*kind-2)
		}
		size += length
	}
	return append(binary.AppendUvarint(nil, uint64(size)), elements...)
}

// damaged returns a block with a byte changed, or its end cut off.
func damaged(rng *rand.Rand, block []byte) []byte {
	at := rng.IntN(len(block))
	if rng.IntN(4) == 0 {
		return block[:at]
	}
	return slices.Concat(block[:at], []byte{byte(rng.Uint32()) >> rng.IntN(9)}, block[at+1:])
}

// checkUnsnappy reports whether a block was unpacked. Room returns the memory for a slice.
func checkUnsnappy(t *testing.T, block []byte, room func(n int) []byte) bool {
	t.Helper()
	size, err := s2.DecodedLen(block)
	if err != nil || size > 1<<15 {
		return false
	}
	dst, src := room(size + SnappySlack)[:size], room(len(block) + SnappySlack)[:len(block)]
	if copy(src, block); !Unsnappy(dst, src) {
		return false
	}
	if want, err := s2.Decode(nil, block); err != nil || !bytes.Equal(dst, want) {
		t.Fatalf("%x gave %x, and the library %x, %v", block, dst, want, err)
	}
	return true
}

func usedMemory(n int) []byte { return bytes.Repeat([]byte{0xaa}, n)[:n:n] }

func TestUnsnappyTakesWholeBlocks(t *testing.T) {
	if !checkUnsnappy(t, []byte{0}, usedMemory) {
		t.Skip("there is no vector version here")
	}
	rng := testkit.Rand(1)
	for range 5000 {
		block := randomSnappy(rng)
		if !checkUnsnappy(t, block, usedMemory) {
			t.Fatalf("%x was refused", block)
		}
		for range 10 {
			checkUnsnappy(t, damaged(rng, block), usedMemory)
		}
	}
	block, dst := append(usedMemory(64)[:0], 1, 0, 'a'), usedMemory(64)
	if !Unsnappy(dst[:1], block) || Unsnappy(dst[:2], block) || Unsnappy(dst[:1:SnappySlack], block) || Unsnappy(dst[:1], block[:3:2+SnappySlack]) {
		t.Error("the size or the slack was misjudged")
	}
}

func FuzzUnsnappy(f *testing.F) {
	rng := testkit.Rand(2)
	for range 20 {
		f.Add(randomSnappy(rng))
	}
	f.Fuzz(func(t *testing.T, block []byte) { checkUnsnappy(t, block, usedMemory) })
}
