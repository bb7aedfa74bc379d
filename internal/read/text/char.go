package text

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Odd is what [Fold] makes of a character that has no plain form.
const Odd = 0x7f

// IsLineEnd reports whether b is CR or LF.
func IsLineEnd(b byte) bool { return b == '\n' || b == '\r' }

// Decode returns text as valid UTF-8.
func Decode(text []byte) string {
	if utf8.Valid(text) { // which is far quicker
		return string(text)
	}
	return strings.ToValidUTF8(string(text), string(utf8.RuneError))
}

// Fold returns one ASCII byte for each character, so that readers deal with one
// spelling of everything and an index is a column. The result may be text itself.
func Fold(text []byte) []byte {
	plain := Printable(text)
	if plain == len(text) {
		return text
	}
	folded := append(make([]byte, 0, len(text)), text[:plain]...)
	for text = text[plain:]; len(text) > 0; {
		char, width := utf8.DecodeRune(text)
		plain = width + Printable(text[width:])
		folded, text = append(append(folded, FoldChar(char)), text[width:plain]...), text[plain:]
	}
	return folded
}

// FoldChar returns the plain form of a character, or Odd.
func FoldChar(char rune) byte {
	const endOfFile = 0x1a
	switch {
	case char >= ' ' && char <= '~', char == '\t':
		return byte(char)
	case char >= '！' && char <= '～':
		return byte(char - '！' + '!')
	}
	switch char {
	case '\u200b', '\ufeff', endOfFile:
		return ' '
	case '·', '•', '∙', '⋅', '・', '□':
		return '.'
	case '“', '”', '„':
		return '"'
	case '‘', '’':
		return '\''
	case '–', '—', '−':
		return '-'
	case '│', '┃', '║', '┆', '┇', '┊', '┋', '╎', '╏', '¦':
		return '|'
	}
	switch {
	case char >= '─' && char <= '╿':
		return '='
	case unicode.IsSpace(char):
		return ' '
	}
	return Odd
}

// Printable returns how many bytes at the start of text are ASCII and no
// control characters. A tab is not one.
func Printable(text []byte) int {
	const eachByte = 0x0101010101010101
	for i := 0; ; i++ {
		for ; i+8 <= len(text); i += 8 {
			word := binary.LittleEndian.Uint64(text[i:])
			if others := (word | (word - ' '*eachByte)) & (utf8.RuneSelf * eachByte); others != 0 {
				i += bits.TrailingZeros64(others) / 8
				break
			}
		}
		if i == len(text) || text[i] >= utf8.RuneSelf || text[i] < ' ' && text[i] != '\t' {
			return i
		}
	}
}
