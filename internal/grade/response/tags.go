package response

import "strings"

// tags are the places of the marks that part a response.
type tags struct {
	closed span // what the last closed answer tag holds
	open   span // all that follows a later one, which never closes

	conclusion    int  // where the last marked reasoning ends
	stillThinking bool // the response starts with reasoning that never ends
}

// longestTag bounds the search for the end of a tag with attributes.
const longestTag = 200

// findTags makes one pass, so that no run of tags is searched again for each.
func (s *search) findTags() (t tags) {
	text := s.look(span{0, len(s.text)})
	for at := 0; ; at++ {
		skipped := strings.IndexByte(text[at:], '<')
		if skipped < 0 {
			return t
		}
		at += skipped
		name, closes, length := tagAt(text[at:])
		s.steps += length
		switch {
		case strings.EqualFold(name, "answer"):
			if closes && t.open.exists() && at-t.open.from <= len("...") && t.closed.exists() && s.isMention(span{at + length, len(text)}) {
				t.open = span{} // as in "the <answer></answer> tags"
			} else if closes && t.open.exists() {
				t.closed, t.open = span{t.open.from, at}, span{}
			} else if !closes {
				t.open = span{at + length, len(text)}
			}
		case !strings.EqualFold(name, "think") && !strings.EqualFold(name, "thinking") && !strings.EqualFold(name, "reasoning"):
		case closes:
			t.conclusion, t.stillThinking = at+length, false
		case at == 0:
			t.stillThinking = true
		}
	}
}

// tagAt reads the tag that starts a text. The length is 0 if there is none. A
// closing tag may lack its last sign, as when that is a stop sequence.
func tagAt(text string) (name string, closes bool, length int) {
	rest, closes := strings.CutPrefix(text[1:min(len(text), longestTag)], "/")
	name = rest[:leadingLetters(rest)]
	length = min(len(text), longestTag) - len(rest) + len(name)
	switch rest = rest[len(name):]; {
	case name == "":
	case strings.HasPrefix(rest, ">"):
		return name, closes, length + 1
	case closes:
		return name, true, length
	case strings.HasPrefix(rest, " "):
		if end := strings.IndexAny(rest, "<>"); end >= 0 && rest[end] == '>' {
			return name, false, length + end + 1
		}
	}
	return "", false, 0
}

// isMention reports whether an open tag is a word of a sentence, as in "the
// <answer> tag" or "`<answer>`".
func (s *search) isMention(content span) bool {
	rest := s.text[content.from:content.to]
	if len(rest) > 1 && rest[0] == ' ' && rest[1] >= 'a' && rest[1] <= 'z' {
		return true
	}
	return rest != "" && strings.Contains("`'\".,;)", rest[:1]) && (len(rest) == 1 || strings.Contains(" \r\n.,", rest[1:2]))
}
