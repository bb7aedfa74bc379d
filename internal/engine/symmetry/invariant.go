package symmetry

import "math/bits"

// A Hasher is reusable scratch space for one goroutine. The zero value is ready.
type Hasher struct {
	shape  Shape
	places [maxFormSize * maxFormSize]clue // for each cell, with no digit
	clues  [128]clue

	counted, refined labels
}

// Labels has one for each row, column, box and digit, in that order.
type labels [64]uint64

const (
	firstColumn = maxFormSize
	firstBox    = 2 * maxFormSize
	firstDigit  = 3 * maxFormSize
	labelCount  = 4 * maxFormSize
)

// A clue is the indexes of the four labels that meet in a filled cell, a byte each.
type clue uint32

func (c clue) row() clue    { return c & 63 }
func (c clue) column() clue { return c >> 8 & 63 }
func (c clue) box() clue    { return c >> 16 & 63 }
func (c clue) digit() clue  { return c >> 24 & 63 }

// Invariant returns a hash that is the same for equivalent boards of a supported
// shape, and seldom for others unless they are full or nearly empty. It costs a
// fraction of the canonical form.
//
// Each row, column, box and digit gets a label that no symmetry changes: first
// its number of clues, and then a hash of the labels that it meets in them. Rows
// and columns are treated alike, so that transposing changes nothing. A further
// round would cost more than the few canonical forms that it saves.
func (h *Hasher) Invariant(shape Shape, digits []byte) uint64 {
	if shape != h.shape {
		h.reshape(shape)
	}
	clues := h.list(digits)
	clear(h.counted[:labelCount])
	clear(h.refined[:labelCount])
	for _, c := range clues {
		h.counted.add(c, 0x9e3779b97f4a7c15)
	}
	h.counted.joinLines(shape)
	for _, c := range clues {
		h.refined.add(c, h.counted.hash(c))
	}
	total := uint64(len(clues))
	for _, c := range clues {
		total += h.refined.hash(c)
	}
	return mix(total)
}

func (h *Hasher) reshape(shape Shape) {
	h.shape = shape
	size := shape.Size()
	for row := range size {
		for column := range size {
			box := row/shape.BoxRows*shape.BoxRows + column/shape.BoxCols
			h.places[row*size+column] = clue(row | (firstColumn+column)<<8 | (firstBox+box)<<16 | (firstDigit-1)<<24)
		}
	}
}

func (h *Hasher) list(digits []byte) []clue {
	count := uint(0)
	for i, place := range h.places[:len(digits)] {
		digit := uint(digits[i])
		h.clues[count&127] = place + clue(digit)<<24
		count += (digit + 15) >> 4
	}
	return h.clues[:count]
}

// add turns the hash for boxes and digits, so that their labels differ from a line's.
func (l *labels) add(c clue, hash uint64) {
	l[c.row()] += hash
	l[c.column()] += hash
	l[c.box()] += bits.RotateLeft64(hash, 21)
	l[c.digit()] += bits.RotateLeft64(hash, 42)
}

func (l *labels) hash(c clue) uint64 {
	return mix(l[c.row()] + l[c.column()] + l[c.box()] + l[c.digit()])
}

// joinLines lets each line's label take in its band or stack.
func (l *labels) joinLines(shape Shape) {
	joinGroups(l[:shape.Size()], shape.BoxRows)
	joinGroups(l[firstColumn:][:shape.Size()], shape.BoxCols)
}

func joinGroups(lines []uint64, length int) {
	for ; len(lines) >= length; lines = lines[length:] {
		group, sum := lines[:length], uint64(1)
		for _, label := range group {
			sum += label
		}
		for i, label := range group {
			group[i] = mix(label + bits.RotateLeft64(sum, 11))
		}
	}
}

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x, x^0xd6e8feb86659fd93)
	return high ^ low
}
