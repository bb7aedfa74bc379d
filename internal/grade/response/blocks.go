package response

import (
	"errors"
	"strings"
	"unicode"
)

const boxOpening = `\boxed{`

// inBlocks returns the board in the last code fence or \boxed{} that holds one, or
// a bare one after it.
// Words in a box that no board follows are the answer, as in \boxed{No solution}.
func (s *search) inBlocks(part span) find {
	const boxes = 2
	kinds := [...][]span{s.fences(part, "```"), s.fences(part, "~~~"), boxes: s.boxes(part)}
	for sawWords := false; ; {
		kind, content := -1, span{}
		for i, blocks := range kinds {
			if len(blocks) > 0 && blocks[len(blocks)-1].from > content.from {
				kind, content = i, blocks[len(blocks)-1]
			}
		}
		if kind < 0 {
			return find{err: errNoBoard}
		}
		kinds[kind] = kinds[kind][:len(kinds[kind])-1]
		answer, open := s.lastBoard(content, true), content.to == part.to
		switch {
		case !answer.isAbsent() && open:
			return answer
		case !answer.isAbsent():
			if later := s.lastBoard(span{content.to, part.to}, false); !later.isAbsent() && !s.checks(&later, &answer) {
				return later
			}
			answer.span, answer.followed = content, false
			return answer
		case open && kind == boxes:
			return find{err: errCutOff}
		case open && s.awaitsBoard(content):
			return find{err: errCutFence}
		case kind == boxes && !sawWords && errors.Is(answer.err, errNoBoard) && hasWord(s.look(content)):
			if later := s.lastBoard(span{content.to, part.to}, false); later.isAbsent() {
				return find{err: errEmptyBox}
			}
			sawWords = true
		}
	}
}

// checks reports whether a later board, whole or not, only goes over an answer again.
func (s *search) checks(later, answer *find) bool {
	switch {
	case answer.err != nil:
		return later.err != nil
	case later.err == nil:
		return later.grid == answer.grid || listsUnits(later.grid, answer.grid)
	case !s.affords(later.span):
		return false
	}
	quoted, _ := s.quotes(withoutMarkup(s.look(later.span), s.size), answer.grid)
	return quoted
}

// awaitsBoard reports whether an open fence holds the start of a board at most.
// A bare fence right after cells rather closes one that the prompt opened.
func (s *search) awaitsBoard(content span) bool {
	if content.from == content.to {
		before := strings.TrimRight(s.look(span{0, content.from}), "`~]| \t\r\n")
		return before == "" || classes[before[len(before)-1]] != filled
	}
	const languageAndKey = 2
	return s.measure(s.look(content)).words <= languageAndKey
}

// fences returns what each code fence holds. One that never closes ends with the part.
func (s *search) fences(part span, fence string) (blocks []span) {
	text, inside := s.look(part), false
	for {
		skipped := strings.Index(text, fence)
		if skipped < 0 {
			return blocks
		}
		if inside {
			blocks[len(blocks)-1].to = part.to - len(text) + skipped
		}
		if text, inside = strings.TrimLeft(text[skipped:], fence[:1]), !inside; inside {
			blocks = append(blocks, span{part.to - len(text), part.to})
		}
	}
}

// boxes is like fences for \boxed{}.
func (s *search) boxes(part span) (blocks []span) {
	for text := s.look(part); ; {
		_, rest, found := strings.Cut(text, boxOpening)
		if !found {
			return blocks
		}
		from, length := part.to-len(rest), bracedLength(rest)
		blocks, text = append(blocks, span{from, from + length}), rest[length:]
	}
}

// bracedLength returns how far it is to the brace that closes an open one.
func bracedLength(text string) int {
	depth := 1
	for i := range len(text) {
		switch text[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

// hasWord reports whether LaTeX holds a word besides its commands.
func hasWord(latex string) bool {
	words := strings.FieldsFunc(latex, func(char rune) bool { return char != '\\' && !unicode.IsLetter(char) })
	for i, word := range words {
		isColour := i > 0 && strings.HasSuffix(words[i-1], "color")
		if len(word) > 1 && word[0] != '\\' && !isColour {
			return true
		}
	}
	return false
}
