package text

// A Set holds the bytes at whose index it is true.
type Set [256]bool

// The members of common sets.
const (
	DigitChars  = "0123456789"
	LetterChars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// Common sets.
var (
	Digits  = SetOf(DigitChars)
	Letters = SetOf(LetterChars)
	Spaces  = SetOf(" \t")
)

// SetOf returns the set of the given bytes.
func SetOf(chars string) *Set {
	var set Set
	for i := range len(chars) {
		set[chars[i]] = true
	}
	return &set
}

// AllBut returns the set of printable ASCII without the given bytes.
func AllBut(chars string) *Set {
	set := SetOf(chars)
	for b := range set {
		set[b] = !set[b] && b >= ' ' && b <= '~'
	}
	return set
}

// Count returns how many bytes of text are in the set.
func (s *Set) Count(text []byte) int {
	n := 0
	for _, b := range text {
		if s[b] {
			n++
		}
	}
	return n
}

// Leading returns how many bytes at the start of text are in the set.
func (s *Set) Leading(text []byte) int {
	for i, b := range text {
		if !s[b] {
			return i
		}
	}
	return len(text)
}

// HoldsAll reports whether text has only bytes of the set.
func (s *Set) HoldsAll(text []byte) bool { return s.Leading(text) == len(text) }

// HoldsAny reports whether text has a byte of the set.
func (s *Set) HoldsAny(text []byte) bool {
	for _, b := range text {
		if s[b] {
			return true
		}
	}
	return false
}
