package json

import (
	"bytes"
	"unicode/utf8"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/text"
)

// measure is a format.Measure for the fast path, which cannot afford a parser for each value.
// It takes a list that is too short for a board, or mostly words, and leaves whatever is unusual to the parser.
func measure(data []byte, isIgnored bool) (width int, written []byte) {
	switch {
	case byteAt(data, 0) != '[':
		return measureScalar(data)
	case isIgnored, byteAt(data, 1) == ']':
		width = measureLists(data, 2)
		return width, data[:width]
	}
	for at, items, words := 1, 1, 0; items < cells.HalfBoard; items++ {
		n, item := measureScalar(data[at:])
		if n == 0 || cells.IsRounded(item) || len(item) >= cells.ShortestBoard && !cells.IsNoSmallBoard(item) {
			break
		}
		if cells.IsWord(item) {
			words++
		}
		if at += n + 1; byteAt(data, at-1) == ',' {
			if byteAt(data, at) == ' ' {
				at++
			}
			continue
		}
		isShort := items <= cells.ClassicSize && at < cells.MostOfBoard
		if byteAt(data, at-1) == ']' && (isShort || 2*words >= items && text.Digits.Count(data[:at]) < cells.ClassicSize) {
			return at, data[:at]
		}
		break
	}
	return 0, nil
}

// measureLists returns the width of a list of scalars, or of such lists to some depth, or 0.
func measureLists(data []byte, depth int) int {
	if byteAt(data, 1) == ']' {
		return len("[]")
	}
	for at := 1; ; {
		n := 0
		if byteAt(data, at) != '[' {
			n, _ = measureScalar(data[at:])
		} else if depth > 1 {
			n = measureLists(data[at:], depth-1)
		}
		switch at += n + 1; {
		case n > 0 && byteAt(data, at-1) == ']':
			return at
		case n == 0 || byteAt(data, at-1) != ',':
			return 0
		case byteAt(data, at) == ' ':
			at++
		}
	}
}

func measureScalar(data []byte) (width int, scalar []byte) {
	if byteAt(data, 0) == '"' {
		return measureString(data)
	}
	for _, word := range [...]string{"null", "true", "false"} {
		if byteAt(data, 0) == word[0] && bytes.HasPrefix(data, []byte(word)) {
			return len(word), data[:len(word)]
		}
	}
	at := 0
	digits := func(after int) bool {
		n := text.Digits.Leading(data[min(at+after, len(data)):])
		at += after + n
		return n > 0
	}
	if byteAt(data, 0) == '-' {
		at++
	}
	if byteAt(data, at) == '0' {
		at++
	} else if !digits(0) {
		return 0, nil
	}
	if byteAt(data, at) == '.' && !digits(1) {
		return 0, nil
	}
	if sign := byteAt(data, at+1); byteAt(data, at)|0x20 == 'e' && (sign != '-' && sign != '+' || !digits(2)) {
		return 0, nil
	}
	return at, data[:at]
}

func measureString(data []byte) (width int, scalar []byte) {
	for at := 1; ; {
		at += stringSyntax.Free.Leading(data[at:])
		switch b := byteAt(data, at); {
		case b == '"':
			return at + 1, data[1:at]
		case b == '\\' && escapeWidth(data[at:]) > 0:
			at += escapeWidth(data[at:])
		case b >= utf8.RuneSelf:
			at++
		default:
			return 0, nil
		}
	}
}

func byteAt(data []byte, at int) byte {
	if at >= len(data) {
		return 0
	}
	return data[at]
}
