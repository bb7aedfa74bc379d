package dataset

import (
	"encoding/binary"
	"math"

	"example.com/sudoku/internal/read/cells"
)

// signOf returns a number as a cell, given the number that stands for a blank.
// Below a shifted blank is padding, which is no cell.
func signOf(f float64, blank byte) byte {
	if whole := int64(f); float64(whole) == f && (blank == 0 || whole > 0) {
		return cells.SignOfNumber(whole - int64(blank))
	}
	return cells.Odd
}

// signs fills dst with as many numbers as cells, and reports whether all are digits.
func (n Number) signs(dst, data []byte, blank byte) (digits bool) {
	digits = true
	for i := 0; i < len(dst); {
		i += n.leadingDigits(dst[i:], data[i*n.Size:], blank)
		for end := min(len(dst), i+8); i < end; i++ {
			dst[i] = signOf(n.Value(data[i*n.Size:]), blank)
			digits = digits && dst[i]-'0' <= 9
		}
	}
	return digits
}

// leadingDigits is the fast way of signs for the usual integers. It may stop early.
func (n Number) leadingDigits(dst, data []byte, blank byte) int {
	switch {
	case n.Class == Float || n.Scale != 0:
		return 0
	case n.Size == 1:
		return byteDigits(dst, data, blank)
	case n.BigEndian || n.Size > 8:
		return 0
	}
	mask := uint64(math.MaxUint64) >> (64 - 8*n.Size)
	i := 0
	for ; i < len(dst) && len(data) >= 8; i, data = i+1, data[n.Size:] {
		digit := binary.LittleEndian.Uint64(data)&mask - uint64(blank)
		if digit > 9 {
			break
		}
		dst[i] = '0' + byte(digit)
	}
	return i
}

// byteDigits turns leading bytes into digits, 32 at a time, and counts them.
func byteDigits(dst, data []byte, blank byte) (n int) {
	const ones, step = 0x0101010101010101, 32
	less := ones * uint64(blank)
	for ; n+step <= len(dst); n += step {
		from, to := (*[step]byte)(data[n:]), (*[step]byte)(dst[n:])
		a, b := binary.LittleEndian.Uint64(from[:])-less, binary.LittleEndian.Uint64(from[8:])-less
		c, d := binary.LittleEndian.Uint64(from[16:])-less, binary.LittleEndian.Uint64(from[24:])-less
		// A byte past 9 has its high bit set, either as it is or with this added.
		const toHigh = ones * (0x80 - 10)
		if (a|b|c|d|(a+toHigh)|(b+toHigh)|(c+toHigh)|(d+toHigh))&(ones*0x80) != 0 {
			break
		}
		binary.LittleEndian.PutUint64(to[:], a|ones*'0')
		binary.LittleEndian.PutUint64(to[8:], b|ones*'0')
		binary.LittleEndian.PutUint64(to[16:], c|ones*'0')
		binary.LittleEndian.PutUint64(to[24:], d|ones*'0')
	}
	return n
}
