package text

import "bytes"

// An Encoding says how a text writes ASCII: in units of Width bytes, of which the one
// at Low is the character and the others are zero.
type Encoding struct{ Width, Low int }

// EncodingOf also returns the length of the text's byte order mark.
func EncodingOf(head []byte) (e Encoding, mark int) {
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		return Encoding{2, 0}, 2
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		return Encoding{2, 1}, 2
	case bytes.HasPrefix(head, []byte(byteOrderMark)):
		mark = len(byteOrderMark)
	}
	return Encoding{1, 0}, mark
}
