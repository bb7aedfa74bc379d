package rewrite

import (
	"bytes"
)

// An encoding says how a text writes ASCII: in units of a width, of which one byte
// is the character and the others are zero.
type encoding struct{ width, low int }

// encodingOf also returns the length of the text's byte order mark.
func encodingOf(head []byte) (e encoding, mark int) {
	for written, e := range map[string]encoding{"\xff\xfe": {2, 0}, "\xfe\xff": {2, 1}, "\ufeff": {1, 0}} {
		if bytes.HasPrefix(head, []byte(written)) {
			return e, len(written)
		}
	}
	return encoding{1, 0}, 0
}

func (e encoding) unit(char byte) []byte {
	unit := make([]byte, e.width)
	unit[e.low] = char
	return unit
}

// charAt returns the character that text starts with, or 0 if it takes more than a byte.
func (e encoding) charAt(text []byte) byte {
	for i, b := range text[:e.width] {
		if b != 0 && i != e.low {
			return 0
		}
	}
	return text[e.low]
}

// firstLine returns the length of a text's first line with its end, and the last
// character of that end. That is 0 if the line goes on.
func (e encoding) firstLine(text []byte) (length int, end byte) {
	if e.width == 1 {
		length = len(text)
		const near = 1 << 10 // so that a text with no line feeds is not searched again and again
		for from := 0; from < len(text) && length == len(text) && end == 0; from += near {
			piece := text[from:min(len(text), from+near)]
			if i := bytes.IndexByte(piece, '\n'); i >= 0 {
				piece, length, end = piece[:i], from+i+1, '\n'
			}
			if i := bytes.IndexByte(piece, '\r'); i >= 0 {
				length, end = from+i+1, '\r'
			}
		}
	}
	for e.width > 1 && end == 0 && length+e.width <= len(text) {
		if char := e.charAt(text[length:]); char == '\n' || char == '\r' {
			end = char
		}
		length += e.width
	}
	if end == '\r' && length+e.width <= len(text) && e.charAt(text[length:]) == '\n' {
		return length + e.width, '\n'
	}
	return length, end
}

// lines returns the length of the first n lines of a text, or of all its whole
// units, and how many lines end in that.
func (e encoding) lines(text []byte, n int) (length, ended int) {
	const many, usualLine = 8, 32
	// Counting is far quicker than finding.
	for e.width == 1 && n-ended >= many && length < len(text) {
		piece := text[length : length+min(len(text)-length, min(n-ended, blockSize)*usualLine)]
		if bytes.IndexByte(piece, '\r') >= 0 {
			break
		}
		count := bytes.Count(piece, []byte{'\n'})
		if ended+count >= n {
			break
		}
		length, ended = length+len(piece), ended+count
	}
	for ended < n && length+e.width <= len(text) {
		line, end := e.firstLine(text[length:])
		if length += line; end != 0 {
			ended++
		}
	}
	return length, ended
}
