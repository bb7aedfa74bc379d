package sudoku

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"example.com/sudoku/internal/engine/units"
)

// ErrUnsupportedRules reports the name of rules that [Rules] cannot express, such
// as killer or thermo. A board that has them must not be judged by others.
var ErrUnsupportedRules = errors.New("unsupported rules")

// The words of which names are made, each between spaces. "sudoku" has been taken off them.
const (
	diagonalWords = " diagonal diagonals x "
	windowWords   = " windoku window windows hyper nrc "
	regionWords   = " jigsaw squiggly irregular nonomino region regions "
	plainWords    = " su doku classic standard plain normal regular vanilla traditional wordoku hexadoku and rules puzzle "

	unsupportedWords = " killer cage cages sum sums thermo thermometer thermometers kropki arrow arrows sandwich" +
		" anti antiknight antiking antidiagonal knight king queen chess consecutive nonconsecutive xv" +
		" renban whisper whispers palindrome odd even oddeven evenodd greater greaterthan inequality comparison" +
		" futoshiki kenken calcudoku kakuro skyscraper skyscrapers frame outside quadruple quadruples fortress" +
		" clone miracle chaos samurai gattai butterfly flower twodoku latin sukaku toroidal disjoint offset" +
		" percent color colour asterisk girandola dot centerdot centredot argyle extra "
)

// ParseRules reads the name of a kind of Sudoku, or a list such as "diagonal,
// windoku", in any case. "sudoku" and a size such as "9x9" may be part of a name.
//
//	plain rules  classic, standard, plain, normal, regular, or no name
//	diagonals    diagonal, X
//	windows      windoku, hyper, NRC
//	regions      jigsaw, squiggly, irregular, nonomino
//
// The regions' map may follow the list and a colon. Without one the rules fit no
// board until they get it from [Rules.WithRegions].
//
// The error is an [*InputError]. It wraps [ErrUnsupportedRules] if the text names
// other rules, or has an unknown word that may change those it names, as in
// "broken diagonal". It wraps [ErrValue] if the text names no rules, as in "easy".
func ParseRules(s string) (Rules, error) {
	names, labels, hasMap := strings.Cut(s, ":")
	r, err := parseNames(names)
	if err != nil || !hasMap {
		return r, err
	}
	if !r.Has(Region) {
		// What follows is no map, so it may name rules too.
		return parseNames(s)
	}
	if r, err = r.WithRegions(labels); err != nil {
		return Rules{}, err
	}
	return r, nil
}

func parseNames(names string) (r Rules, _ error) {
	const want = "want classic, diagonal, windoku or jigsaw"
	var unknown string
	for _, word := range wordsOf(names) {
		switch listed := " " + word + " "; {
		case strings.Contains(diagonalWords, listed):
			r = r.with(Diagonal)
		case strings.Contains(windowWords, listed):
			r = r.with(Window)
		case strings.Contains(regionWords, listed):
			r = r.with(Region)
		case strings.Contains(unsupportedWords, listed):
			return Rules{}, refuse(ErrUnsupportedRules, "the rules %.40q are not supported, %s", names, want)
		case !strings.Contains(plainWords, listed):
			unknown = word
		}
	}
	switch {
	case unknown == "":
		return r, nil
	case r != Rules{}:
		return Rules{}, refuse(ErrUnsupportedRules, "%.20q in the rules %.40q is not supported, %s", unknown, names, want)
	}
	return Rules{}, refuse(ErrValue, "%.40q names no known rules, %s", names, want)
}

// wordsOf splits names at separators and inside camelCase. It leaves out "sudoku" and sizes.
func wordsOf(names string) []string {
	var spaced strings.Builder
	var previous rune
	for _, c := range names {
		if unicode.IsLower(previous) && unicode.IsUpper(c) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		previous = c
	}
	words := strings.FieldsFunc(strings.ReplaceAll(spaced.String(), "sudoku", " "), func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune(",;:+&/|_-()", c)
	})
	return slices.DeleteFunc(words, func(word string) bool {
		_, _, isSize := parsePair(word, "x")
		return isSize
	})
}

// String returns the form that [ParseRules] reads: "classic", or a list of
// "diagonal", "windoku" and "jigsaw", and then any map, as in "diagonal,jigsaw:1112...".
func (r Rules) String() string {
	var names []string
	for unit, name := range [...]string{Diagonal: "diagonal", Window: "windoku", Region: "jigsaw"} {
		if name != "" && r.Has(Unit(unit)) {
			names = append(names, name)
		}
	}
	if names == nil {
		return "classic"
	}
	text := []byte(strings.Join(names, ","))
	for i, region := range []byte(units.Rules(r).Regions()) {
		if i == 0 {
			text = append(text, ':')
		}
		text = append(text, symbols[region+1])
	}
	return string(text)
}

// MarshalText returns what [Rules.String] does. The error is always nil.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [ParseRules] does. On an error r stays as it is.
func (r *Rules) UnmarshalText(text []byte) error {
	parsed, err := ParseRules(string(text))
	return store(r, parsed, err)
}
