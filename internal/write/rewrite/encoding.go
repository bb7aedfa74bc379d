package rewrite

import (
	"bytes"

	"example.com/sudoku/internal/read/text"
)

// An encoding finds the lines of a text without decoding it.
type encoding text.Encoding

func (e encoding) unit(char byte) []byte {
	unit := make([]byte, e.Width)
	unit[e.Low] = char
	return unit
}

// charAt returns the character that text starts with, or 0 if it takes more than a byte.
func (e encoding) charAt(text []byte) byte {
	for i, b := range text[:e.Width] {
		if b != 0 && i != e.Low {
			return 0
		}
	}
	return text[e.Low]
}

// firstLine returns the length of a text's first line with its end, and the last
// character of that end. That is 0 if the line goes on.
func (e encoding) firstLine(text []byte) (length int, end byte) {
	if e.Width == 1 {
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
	for e.Width > 1 && end == 0 && length+e.Width <= len(text) {
		if char := e.charAt(text[length:]); char == '\n' || char == '\r' {
			end = char
		}
		length += e.Width
	}
	if end == '\r' && length+e.Width <= len(text) && e.charAt(text[length:]) == '\n' {
		return length + e.Width, '\n'
	}
	return length, end
}

// lines returns the length of the first n lines of a text, or of all its whole
// units, and how many lines end in that.
func (e encoding) lines(text []byte, n int) (length, ended int) {
	const many, usualLine = 8, 32
	// Counting is far quicker than finding.
	for e.Width == 1 && n-ended >= many && length < len(text) {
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
	for ended < n && length+e.Width <= len(text) {
		line, end := e.firstLine(text[length:])
		if length += line; end != 0 {
			ended++
		}
	}
	return length, ended
}
