package dataset

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A Class is a family of numbers. The letters are NumPy's.
type Class byte

// The classes.
const (
	Signed   Class = 'i'
	Unsigned Class = 'u'
	Float    Class = 'f'
	Boolean  Class = 'b'
	OneHot   Class = '1' // the digit that a one-hot cell marks, or NotOneHot
)

// NotOneHot is a one-hot cell that marks no single digit.
const NotOneHot = 0xff

// A Number is a way to store numbers, each in Size bytes.
type Number struct {
	Class     Class
	Size      int
	BigEndian bool
	Scale     int // of a decimal: its digits after the point

	bias byte // has been added to each number of one byte
}

// IsKnown reports whether such numbers can be read.
func (n Number) IsKnown() bool {
	const widestDecimal, mostDigits = 64, 160
	if n.Class == Float {
		return n.Size == 2 || n.Size == 4 || n.Size == 8
	}
	return strings.IndexByte("iub1", byte(n.Class)) >= 0 && 0 < n.Size && n.Size <= widestDecimal && max(n.Scale, -n.Scale) <= mostDigits
}

// digit returns the byte of a number that is ith from the most significant.
func (n Number) digit(data []byte, i int) byte {
	if n.BigEndian {
		return data[i]
	}
	return data[n.Size-1-i]
}

// bits returns a number of up to 8 bytes, with its sign extended if it has one.
func (n Number) bits(data []byte) (word uint64) {
	switch {
	case n.Size == 8 && !n.BigEndian:
		return binary.LittleEndian.Uint64(data)
	case n.Size == 1:
		word = uint64(data[0] - n.bias)
	case n.Size == 4 && !n.BigEndian:
		word = uint64(binary.LittleEndian.Uint32(data))
	default:
		for i := range n.Size {
			word = word<<8 | uint64(n.digit(data, i))
		}
	}
	if unused := 64 - 8*n.Size; n.Class == Signed {
		return uint64(int64(word<<unused) >> unused)
	}
	return word
}

// Value returns the number at the start of data. It is exact for all that could be a cell.
func (n Number) Value(data []byte) (f float64) {
	switch {
	case n.Class == Float && n.Size == 2:
		return halfFloat(n.bits(data))
	case n.Class == Float && n.Size == 4:
		return float64(math.Float32frombits(uint32(n.bits(data))))
	case n.Class == Float:
		return math.Float64frombits(n.bits(data))
	case n.Size > 8:
		f = float64(int8(n.digit(data, 0)))
		for i := 1; i < n.Size; i++ {
			f = f*256 + float64(n.digit(data, i))
		}
	case n.Class == Signed:
		f = float64(int64(n.bits(data)))
	default:
		f = float64(n.bits(data))
	}
	if n.Scale != 0 && f != 0 {
		f, _ = strconv.ParseFloat(string(n.appendDecimal(nil, data)), 64) // dividing would round
	}
	return f
}

func halfFloat(bits uint64) float64 {
	exponent, fraction := int(bits>>10&0x1f), float64(bits&0x3ff)
	f := math.Ldexp(fraction+1<<10, exponent-25)
	switch {
	case exponent == 0:
		f = math.Ldexp(fraction, -24)
	case exponent == 0x1f && fraction != 0:
		return math.NaN()
	case exponent == 0x1f:
		f = math.Inf(1)
	}
	return f * (1 - 2*float64(bits>>15))
}

// Append appends the number at the start of data as text.
func (n Number) Append(text, data []byte) []byte {
	switch {
	case n.Class == Float:
		return AppendFloat(text, n.Value(data))
	case n.Class == Boolean:
		return strconv.AppendBool(text, data[0] != 0)
	case n.Class == OneHot && n.bits(data) == NotOneHot:
		return append(text, "not one-hot"...)
	case n.Size > 8 || n.Scale != 0:
		return n.appendDecimal(text, data)
	case n.Class == Signed:
		return strconv.AppendInt(text, int64(n.bits(data)), 10)
	}
	return strconv.AppendUint(text, n.bits(data), 10)
}

func (n Number) appendDecimal(text, data []byte) []byte {
	stored := bytes.Clone(data[:n.Size])
	if !n.BigEndian {
		slices.Reverse(stored)
	}
	whole := new(big.Int).SetBytes(stored)
	if stored[0] >= 0x80 {
		text = append(text, '-')
		whole.Sub(new(big.Int).Lsh(big.NewInt(1), uint(8*n.Size)), whole)
	}
	digits := whole.String()
	digits = strings.Repeat("0", max(0, n.Scale+1-len(digits))) + digits + strings.Repeat("0", max(0, -n.Scale))
	point := len(digits) - max(0, n.Scale)
	return append(text, digits[:point]+strings.TrimRight("."+digits[point:], "0.")...)
}

// exactDigits is how many digits a float64 holds without loss.
const exactDigits = 15

// AppendFloat appends a number. One that may have lost digits gets an exponent,
// as in 4.0E+80, so that it cannot pass for a board.
func AppendFloat(text []byte, f float64) []byte {
	exact := math.Abs(f) < math.Pow10(exactDigits)
	if exact && f == math.Trunc(f) {
		return strconv.AppendInt(text, int64(f), 10)
	}
	short := strconv.AppendFloat(nil, f, 'G', -1, 64)
	if len(short) > exactDigits || !exact {
		short = strconv.AppendFloat(nil, f, 'E', -1, 64)
	}
	if !bytes.ContainsRune(short, '.') {
		short = bytes.Replace(short, []byte("E"), []byte(".0E"), 1)
	}
	return append(text, short...)
}
