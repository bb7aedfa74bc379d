package kernel

import (
	"bytes"
	"testing"
)

func checkEncode(t *testing.T, text, numbers []byte, zero byte) {
	t.Helper()
	want, areDigits := make([]byte, len(numbers)), true
	for i, number := range numbers {
		want[i] = number - zero + '0'
		areDigits = areDigits && '0' <= want[i] && want[i] <= '9'
	}
	for name, encode := range map[string]func(text, numbers []byte, zero byte) bool{"chosen": Encode, "portable": encodePortable} {
		inPlace := bytes.Clone(numbers)
		clear(text)
		if encode(text, numbers, zero) != areDigits || encode(inPlace, inPlace, zero) != areDigits || !bytes.Equal(text, want) || !bytes.Equal(inPlace, want) {
			t.Fatalf("%s: %v from %d gave %q, and %q in place", name, numbers, zero, text, inPlace)
		}
	}
}

func TestEncodeWithEveryByteInEveryPlace(t *testing.T) {
	const length = 256 + 8 + 3 // a group, a word and some bytes
	for _, zero := range []byte{0, 1, '0', 250} {
		text, numbers := make([]byte, length), make([]byte, length)
		for i := range numbers {
			numbers[i] = zero + byte(i%10)
		}
		for i, digit := range numbers {
			for b := range 256 {
				numbers[i] = byte(b)
				checkEncode(t, text, numbers, zero)
			}
			numbers[i] = digit
		}
	}
}
