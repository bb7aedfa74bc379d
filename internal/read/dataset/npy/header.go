package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
)

const magic = "\x93NUMPY"

// A Header describes an array.
type Header struct {
	descr   string // its type, such as "<i8"; "" for a structured one
	fortran bool   // the first index varies fastest
	shape   []int64
	Size    int64 // of the header itself, in bytes
}

// ReadHeader reads the start of a file, up to its first element.
func ReadHeader(r io.Reader) (Header, error) {
	h, err := readHeader(r)
	return h, dataset.Explain(what, err)
}

// NeedsRandomAccess reports whether the array may not be readable as a stream.
func (h Header) NeedsRandomAccess() bool {
	return h.fortran || len(h.shape) > 1 && slices.ContainsFunc(h.shape[1:], func(n int64) bool { return n == 2 || n == 2*cells.ClassicCells })
}

// element returns the type of the elements. For strings, Size is all their bytes.
func (h Header) element() dataset.Number {
	code := strings.TrimLeft(h.descr, "<>|=")
	if code == "" {
		return dataset.Number{}
	}
	size, _ := strconv.ParseUint(code[1:], 10, 24)
	if code[0] == unicodeString {
		size *= 4
	}
	return dataset.Number{Class: dataset.Class(code[0]), Size: int(size), BigEndian: h.descr[0] == '>'}
}

// NumPy's letters for what is no number.
const (
	byteString    = 'S'
	unicodeString = 'U'
	pickled       = 'O'
)

func readHeader(r io.Reader) (Header, error) {
	var start [len(magic) + 2]byte
	if _, err := io.ReadFull(r, start[:]); err != nil {
		return Header{}, err
	}
	var length [4]byte
	width := len(length)
	switch version := start[len(magic)]; version {
	case 1:
		width = 2
	case 2, 3:
	default:
		return Header{}, dataset.Failf(".npy version %d is not supported", version)
	}
	if _, err := io.ReadFull(r, length[:width]); err != nil {
		return Header{}, err
	}
	size := binary.LittleEndian.Uint32(length[:])
	if size > math.MaxUint16 {
		return Header{}, dataset.TooLarge("the .npy header", math.MaxUint16, "")
	}
	dict := make([]byte, size)
	if _, err := io.ReadFull(r, dict); err != nil {
		return Header{}, err
	}
	header, err := parseHeader(string(dict))
	header.Size = int64(len(start) + width + len(dict))
	return header, err
}

// parseHeader reads a Python literal:
//
//	{'descr': '|i1', 'fortran_order': False, 'shape': (15, 9, 9), }
func parseHeader(dict string) (h Header, err error) {
	errHeader := errors.New("its header is damaged")
	dict = strings.Join(strings.Fields(strings.ReplaceAll(dict, `"`, `'`)), "")
	_, descr, hasDescr := strings.Cut(dict, "'descr':")
	_, shape, hasShape := strings.Cut(dict, "'shape':(")
	shape, _, closed := strings.Cut(shape, ")")
	h.fortran = strings.Contains(dict, "'fortran_order':True")
	hasOrder := h.fortran || strings.Contains(dict, "'fortran_order':False")
	if !hasDescr || !hasShape || !closed || !hasOrder {
		return h, errHeader
	}
	if quoted, ok := strings.CutPrefix(descr, "'"); ok {
		h.descr, _, _ = strings.Cut(quoted, "'")
	}
	for dimension := range strings.FieldsFuncSeq(shape, func(r rune) bool { return r == ',' }) {
		// Python 2 wrote long integers as 15L. 48 bits keep byte offsets in range.
		n, err := strconv.ParseUint(strings.TrimSuffix(dimension, "L"), 10, 48)
		if err != nil {
			return h, errHeader
		}
		h.shape = append(h.shape, int64(n))
	}
	return h, nil
}

func (h Header) shapeText() string {
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(h.shape), "[]"), " ", ", ") + ")"
}
