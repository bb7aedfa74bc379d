package symmetry

import "strings"

// A turn is one of the eight symmetries of a square.
type turn struct {
	transpose, reverseRows, reverseColumns bool
	word                                   string
}

var turns = [...]turn{
	{false, false, false, ""},
	{true, false, false, "transposed"},
	{true, false, true, "rotated"},
	{false, true, true, "rotated"},
	{true, true, false, "rotated"},
	{false, false, true, "mirrored"},
	{false, true, false, "mirrored"},
	{true, true, true, "mirrored"},
}

// symmetry leaves the digits out.
func (t turn) symmetry(size int) Symmetry {
	s := Symmetry{Size: uint8(size), Transpose: t.transpose}
	for i := range size {
		s.Rows[i], s.Columns[i] = mirror(i, size, t.reverseRows), mirror(i, size, t.reverseColumns)
	}
	return s
}

func mirror(i, size int, reverse bool) uint8 {
	if reverse {
		return uint8(size - 1 - i)
	}
	return uint8(i)
}

// Words says in a few words what s does, such as "rotated and relabelled".
func (s *Symmetry) Words() string {
	words := s.appendMoves(make([]string, 0, 4))
	if s.Digits != inOrder(int(s.Size)) {
		words = append(words, "relabelled")
	}
	switch last := len(words) - 1; last {
	case -1:
		return "unchanged"
	case 0:
		return words[0]
	default:
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
}

func (s *Symmetry) appendMoves(words []string) []string {
	for _, t := range turns[1:] {
		if turned := t.symmetry(int(s.Size)); s.Transpose == turned.Transpose && s.Rows == turned.Rows && s.Columns == turned.Columns {
			return append(words, t.word)
		}
	}
	if s.Transpose {
		words = append(words, "transposed")
	}
	if unmoved := inOrder(int(s.Size)); s.Rows != unmoved || s.Columns != unmoved {
		words = append(words, "reordered")
	}
	return words
}

// Plainest returns a symmetry that changes the board as s does. Where there are
// several, as with blank rows or unused digits, it prefers one that only turns
// the board, and one that leaves the digits alone.
func Plainest(shape Shape, digits []byte, s *Symmetry) Symmetry {
	var room [MaxSize * MaxSize]byte
	changed := room[:len(digits)]
	s.Apply(changed, digits)
	plainest, turned := *s, false
	plainest.relabel(digits, changed)
	for _, t := range turns {
		if t.transpose && !shape.square() {
			continue
		}
		if other := t.symmetry(shape.Size()); other.relabel(digits, changed) {
			if other.Digits == inOrder(shape.Size()) {
				return other
			}
			if !turned {
				plainest, turned = other, true
			}
		}
	}
	return plainest
}

// relabel sets s.Digits so that s leads from one board to the other, and
// reports whether it can.
func (s *Symmetry) relabel(from, to []byte) bool {
	var newName, oldName [MaxSize + 1]uint8
	size := int(s.Size)
	down, across := s.strides()
	for i, row := range s.Rows[:size] {
		for j, column := range s.Columns[:size] {
			was, is := from[int(row)*down+int(column)*across], to[i*size+j]
			if (was == 0) != (is == 0) || newName[was] != is && newName[was]|oldName[is] != 0 {
				return false
			}
			newName[was], oldName[is] = is, was
		}
	}
	for digit := range s.Size {
		name := newName[digit+1]
		if name == 0 {
			// An unused digit keeps its name, or else takes the one that its rivals left free.
			for name = digit + 1; oldName[name] != 0; {
				name = oldName[name]
			}
		}
		s.Digits[digit] = name - 1
	}
	return true
}
