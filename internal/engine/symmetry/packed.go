package symmetry

import "math/bits"

// A Packed is a symmetry of a supported shape in one word. Each entry of an
// order is kept as its rank among those not yet listed, so three orders take
// 63 bits at most.
type Packed uint64

// Pack returns s, whose size is at most 9, in one word.
func (s *Symmetry) Pack() (p Packed) {
	if s.Transpose {
		p = 1
	}
	shift := 1
	for _, order := range [...]*Order{&s.Rows, &s.Columns, &s.Digits} {
		left := uint(1)<<s.Size - 1
		for i, number := range order[:s.Size] {
			bit := uint(1) << (number & 15)
			p |= Packed(bits.OnesCount(left&(bit-1))) << (shift & 63)
			left &^= bit
			shift += rankBits(s.Size, i)
		}
	}
	return p
}

// Unpack returns the symmetry of the given size that was packed.
func (p Packed) Unpack(size int) Symmetry {
	s := Symmetry{Size: uint8(size), Transpose: p&1 != 0}
	p >>= 1
	for _, order := range [...]*Order{&s.Rows, &s.Columns, &s.Digits} {
		left := uint64(0x876543210)
		for i := range size {
			width := rankBits(s.Size, i)
			shift := nibble * uint(p&(1<<width-1))
			order[i] = uint8(nibbleAt(left, shift))
			below := uint64(1)<<shift - 1
			left = left&below | left>>nibble&^below
			p >>= width
		}
	}
	return s
}

func rankBits(size uint8, i int) int { return bits.Len(uint(int(size) - 1 - i)) }
