package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Escape returns text that a terminal will show and not obey.
func Escape(text string) string { return string(appendEscaped(nil, text)) }

// EscapeLines is like Escape, but keeps the line ends of a message.
func EscapeLines(text string) string {
	var escaped []byte
	for line := range strings.Lines(strings.ReplaceAll(text, "\t", "  ")) {
		escaped = append(appendEscaped(escaped, strings.TrimSuffix(line, "\n")), '\n')
	}
	return strings.TrimRight(string(escaped), "\n")
}

// plainLength returns how many bytes of printable ASCII text starts with,
// stopping also at the two given ones.
func plainLength(text string, stop, stop2 byte) int {
	for i := range len(text) {
		if b := text[i]; b < ' ' || b > '~' || b == stop || b == stop2 {
			return i
		}
	}
	return len(text)
}

func appendEscaped(dst []byte, text string) []byte {
	for {
		n := plainLength(text, 0, 0)
		if dst, text = append(dst, text[:n]...), text[n:]; text == "" {
			return dst
		}
		char, width := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(char) && width > 1 {
			dst = append(dst, text[:width]...)
		} else {
			quoted := strconv.QuoteToASCII(text[:width])
			dst = append(dst, quoted[1:len(quoted)-1]...)
		}
		text = text[width:]
	}
}

// appendJSONString also escapes what JSON allows but a terminal would obey.
func appendJSONString(dst []byte, text string) []byte {
	for dst = append(dst, '"'); ; {
		n := plainLength(text, '"', '\\')
		if dst, text = append(dst, text[:n]...), text[n:]; text == "" {
			return append(dst, '"')
		}
		char, width := utf8.DecodeRuneInString(text)
		switch {
		case char == '"' || char == '\\':
			dst = append(dst, '\\', byte(char))
		case unicode.IsGraphic(char):
			dst = utf8.AppendRune(dst, char)
		default:
			for _, unit := range utf16.AppendRune(nil, char) {
				dst = fmt.Appendf(dst, `\u%04x`, unit)
			}
		}
		text = text[width:]
	}
}
