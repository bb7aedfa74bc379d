package dataset

import (
	"encoding/binary"
	"math"

	"example.com/sudoku/internal/engine/kernel"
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
	if n.isByte() {
		return n.byteSigns(dst, data, blank)
	}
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
	if n.Class == Float || n.Scale != 0 || n.BigEndian || n.Size > 8 {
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

func (n Number) isByte() bool { return n.Size == 1 && n.Scale == 0 }

// byteSigns goes by blocks, so that a stray number slows only its own.
func (n Number) byteSigns(dst, data []byte, blank byte) (digits bool) {
	const block = 1 << 10
	digits = true
	for from := 0; from < len(dst); from += block {
		signs := dst[from:min(from+block, len(dst))]
		if kernel.Encode(signs, data[from:], n.bias+blank) {
			continue
		}
		digits = false
		for i, sign := range signs {
			if sign-'0' > 9 {
				signs[i] = signOf(n.Value(data[from+i:]), blank)
			}
		}
	}
	return digits
}
