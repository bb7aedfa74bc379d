// Package symmetry holds the changes that leave a puzzle the same puzzle, and
// finds a board's canonical form under them.
//
// A board is its raw digits, row by row: Size*Size values from 0, a blank, to
// Size. Callers make sure of that.
//
// The canonical form is the minlex form: of all the boards that the symmetries
// lead to, the one that is the least string, with blanks first.
package symmetry

import "strconv"

// An Order is a permutation of the numbers below a size. The rest of it is zero.
type Order [MaxSize]uint8

// A Symmetry transposes a board if Transpose says so; then new row i is row
// Rows[i], new column j is column Columns[j], and digit d becomes Digits[d-1]+1.
type Symmetry struct {
	Size                  uint8
	Transpose             bool
	Rows, Columns, Digits Order
}

// Identity returns the symmetry that changes nothing.
func Identity(size int) Symmetry {
	order := inOrder(size)
	return Symmetry{Size: uint8(size), Rows: order, Columns: order, Digits: order}
}

func inOrder(size int) (o Order) {
	for i := range size {
		o[i] = uint8(i)
	}
	return o
}

// Apply writes the changed board to dst, which must not overlap digits.
func (s *Symmetry) Apply(dst, digits []byte) {
	size := int(s.Size)
	var names [256]uint8
	for digit, name := range s.Digits[:size] {
		names[digit+1] = name + 1
	}
	down, across := s.strides()
	columns := s.Columns[:size]
	for i, row := range s.Rows[:size] {
		from, to := digits[int(row)*down:], dst[i*size:][:size]
		for j, column := range columns {
			to[j] = names[from[int(column)*across]]
		}
	}
}

// strides gives the distance between rows, and between columns, once the board is transposed or not.
func (s *Symmetry) strides() (down, across int) {
	if s.Transpose {
		return 1, int(s.Size)
	}
	return int(s.Size), 1
}

// Inverse returns the symmetry that undoes s.
func (s *Symmetry) Inverse() Symmetry {
	inverse := Symmetry{Size: s.Size, Transpose: s.Transpose}
	for i := range s.Size {
		inverse.Rows[s.Rows[i]], inverse.Columns[s.Columns[i]], inverse.Digits[s.Digits[i]] = i, i, i
	}
	if s.Transpose {
		inverse.Rows, inverse.Columns = inverse.Columns, inverse.Rows
	}
	return inverse
}

// Then returns the symmetry that does s and then next, which has the same size.
func (s *Symmetry) Then(next *Symmetry) Symmetry {
	both := Symmetry{Size: s.Size, Transpose: s.Transpose != next.Transpose}
	rows, columns := &s.Rows, &s.Columns
	if next.Transpose {
		rows, columns = columns, rows
	}
	for i := range s.Size {
		both.Rows[i], both.Columns[i], both.Digits[i] = rows[next.Rows[i]], columns[next.Columns[i]], next.Digits[s.Digits[i]]
	}
	return both
}

// KeepsGroups reports whether the first size numbers move in whole groups of
// the given length, as the rows of a band must.
func (o *Order) KeepsGroups(size, length int) bool {
	for i, from := range o[:size] {
		if int(from)/length != int(o[i-i%length])/length {
			return false
		}
	}
	return true
}

// AppendJSON appends {"transpose":false,"rows":[…],"columns":[…],"digits":[…]}, counted from 1.
func (s *Symmetry) AppendJSON(dst []byte) []byte {
	dst = strconv.AppendBool(append(dst, `{"transpose":`...), s.Transpose)
	dst = appendList(append(dst, `,"rows":`...), s.Rows[:s.Size])
	dst = appendList(append(dst, `,"columns":`...), s.Columns[:s.Size])
	dst = appendList(append(dst, `,"digits":`...), s.Digits[:s.Size])
	return append(dst, '}')
}

func appendList(dst []byte, numbers []uint8) []byte {
	dst = append(dst, '[')
	for i, number := range numbers {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = strconv.AppendInt(dst, int64(number)+1, 10)
	}
	return append(dst, ']')
}
