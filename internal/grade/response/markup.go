package response

import (
	"regexp"
	"strings"
	"sync"
)

type rewrite struct {
	hint    string // without one of these bytes the pattern cannot match
	pattern *regexp.Regexp
	with    string
}

// rewrites are compiled on first use, to keep them out of every start-up.
var rewrites = sync.OnceValue(func() []rewrite {
	rule := func(hint, pattern, with string) rewrite { return rewrite{hint, regexp.MustCompile(pattern), with} }
	const remark = `"_": *(?:"[^"\d]*"|-?\d{1,3}(?:\.\d+)?|true|false)\s*` // a member that is no board
	unwrap := rule(`\`, `\\(?:text\w*|math\w+|boxed|underline)(?:\{([^{}]*)\}| )`, "$1")
	return []rewrite{
		// LaTeX
		rule(`\`, `\\begin\{\w+\*?\}(\{[|lcr@{}! ]*\})?|\\end\{\w+\*?\}|\\\\(\[[\w.]+\])?|\\[\[\]]`, "\n"),
		rule(`\`, `\\(?:text|cell)?color\{\w+\}`, `\text`),
		unwrap, unwrap, unwrap, // the innermost first, as in \boxed{\textcolor{red}{\mathbf{4}}}
		rule(`\$&`, `\\hline|\\q?quad|\\[,;! ()]|\$|[ \t]&(?:amp;)?|&[ \t]`, " "),
		rule(`&`, `(\d)&`, "$1 "),
		// HTML, other tags and a model's special tokens
		rule(`<`, `(?i)</t[dh]>\s*<t[dh][^<>]*>`, " "),
		rule(`<`, `</?[a-zA-Z][\w =:;"'-]*/?>|<\|\w+\|>`, "\n"),
		// Markdown
		rule(`*`, `(^|[^*\w.])\*\*([^*]*[^*\s])\*\*`, "$1$2"),
		rule(`#`, `(?m)^#{2,} *`, ""),
		// JSON keys, so that each board counts by its place alone
		rule(`"`, `(?i)"r(?:ow)?_? ?\d+" *:`, ""),
		rule(`"`, `"[a-zA-Z_ ]+" *:`, `"_":`),
		rule(`"`, remark+`,\s*`, ""), rule(`"`, `,\s*`+remark+`}`, "}"),
		// Labels of rows
		rule(`:=：`, `(?mi)^[-*> \t]*(?:r|row|第) ?\d+ ?行? ?[:=：]`, ""),
		// Remarks and full stops after cells
		rule(`✓✔✅(→。`, `(?m)([\d\]|]) *(?:[✓✔✅→。].*|\([a-zA-Z][^()]*\) *)$`, "$1"),
		rule(`.`, `(?m)((?:^|[^\d.])(?:[1-9][ ,/|]{0,2}){16,})\.(\s|$)`, "$1$2"),
	}
})

// withoutMarkup takes away what a model writes around cells, and puts a grid
// that starts after "Answer:" on lines of its own.
func withoutMarkup(text string, size int) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if !strings.Contains(text, `"`) {
		text = strings.ReplaceAll(text, `\n`, "\n") // in a string, the reader does this
	}
	for _, r := range rewrites() {
		if strings.ContainsAny(text, r.hint) {
			text = r.pattern.ReplaceAllString(text, r.with)
		}
	}
	var plain strings.Builder
	for line := range strings.Lines(text) {
		line = withoutFullStop(withoutBullet(line, size), size)
		for lead, rest, ok := strings.Cut(line, ": "); ok && isLeadIn(lead); lead, rest, ok = strings.Cut(line, ": ") {
			plain.WriteString(lead + ":\n")
			line = rest
		}
		if strings.Count(line, ";") == size-1 && countDigits(line) >= size*size {
			line = strings.ReplaceAll(line, ";", "\n")
		}
		plain.WriteString(line)
	}
	return plain.String()
}

// withoutBullet drops the mark of a list item or quotation before a full row.
func withoutBullet(line string, size int) string {
	item := strings.TrimLeft(line, " ")
	if len(item) < 2 || !strings.Contains("-*>", item[:1]) || item[1] != ' ' {
		return line
	}
	if words := strings.Fields(item[2:]); len(words) == size || len(words) == 1 && len(words[0]) == size {
		return item[2:]
	}
	return line
}

// withoutFullStop drops the dot that makes a board, or a row, one cell too long.
func withoutFullStop(line string, size int) string {
	words := strings.Fields(line)
	if len(words) == size && words[size-1] != "." && strings.HasSuffix(words[size-1], ".") && len(words[size-1]) <= 3 {
		return line[:strings.LastIndex(line, ".")] + "\n"
	}
	for _, word := range words {
		if (len(word) == size*size+1 || len(words) == 1 && len(word) == size+1 && strings.Count(word, ".") == 1) && word[len(word)-1] == '.' {
			return strings.ReplaceAll(line, word, word[:len(word)-1])
		}
	}
	return line
}

// isLeadIn reports whether text is prose, rather than a row's label or a key.
func isLeadIn(text string) bool {
	return len(text) > 1 && !strings.ContainsAny(text, `"'[{|`) && !strings.ContainsAny(text[len(text)-1:], "0123456789 ")
}

func countDigits(text string) int { return len(digitsOf(text)) }

func digitsOf(text string) string {
	return strings.Map(func(char rune) rune {
		if char < '0' || char > '9' {
			return -1
		}
		return char
	}, text)
}
