package kernel

import "bytes"

// A Class is a set of ASCII: at the low half of each member, a bit for its high half.
type Class [16]byte

// Add adds a byte, and reports false if it is not ASCII.
func (c *Class) Add(b byte) bool {
	c[b&15] |= 1 << (b >> 4)
	return c.has(b)
}

func (c *Class) has(b byte) bool { return c[b&15]>>(b>>4)&1 != 0 }

// Ends fills ends with the offset after each b in text[from:], and returns how many it found.
func Ends(text []byte, from int, b byte, ends []uint32) int {
	n, from := endsVector(text, from, b, ends)
	return n + endsPortable(text, from, b, ends[n:])
}

// Skip sets ends[i] to the first offset from starts[i]+past on that has no byte of the class.
// It panics if ends is shorter than starts.
func Skip(text []byte, class *Class, starts []uint32, past int, ends []uint32) {
	done := skipVector(text, class, starts, past, ends[:len(starts):len(ends)])
	skipPortable(text, class, starts[done:], past, ends[done:])
}

func endsPortable(text []byte, from int, b byte, ends []uint32) int {
	for n := range ends {
		next := bytes.IndexByte(text[from:], b)
		if next < 0 {
			return n
		}
		from += next + 1
		ends[n] = uint32(from)
	}
	return len(ends)
}

func skipPortable(text []byte, class *Class, starts []uint32, past int, ends []uint32) {
	for i, start := range starts {
		at := int(start) + past
		for at < len(text) && class.has(text[at]) {
			at++
		}
		ends[i] = uint32(at)
	}
}
