package code

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"sync"
)

// A Dialect is how a family of languages writes comments and strings. The zero
// value is that of C, Java, JavaScript and their like.
type Dialect struct {
	noSlashes    bool // "//" and "/*" start no comment
	hashes       bool // "#" starts one
	dashes       bool // as in Lua: so does "--", and [[ ]] is a string
	rust         bool // "'" may start a lifetime, and any string may span lines
	rawBackticks bool
}

// Pasted reads a literal whose language is not known.
var Pasted = Dialect{hashes: true}

var (
	python = Dialect{noSlashes: true, hashes: true}
	lua    = Dialect{noSlashes: true, dashes: true}
	rust   = Dialect{rust: true}
)

// ByName returns the dialect of a file, if its name is that of source code.
func ByName(name string) (Dialect, bool) {
	switch strings.ToLower(path.Ext(name)) {
	case ".py", ".pyi", ".pyx":
		return python, true
	case ".lua":
		return lua, true
	case ".rs":
		return rust, true
	case ".go":
		return Dialect{rawBackticks: true}, true
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".java", ".c", ".h", ".cc", ".cpp", ".cxx", ".hh",
		".hpp", ".cs", ".kt", ".kts", ".swift", ".dart":
		return Dialect{}, true
	}
	return Dialect{}, false
}

var opening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(use|fn|pub|mod)|(local)|(def|from)|import|package|using|namespace|class|public|private|` +
		`static|export|const|let|var|val|func|function|fun|object|final)\b(?: [\w.]+$|.*[=;({"]| \S+ import | \w+:$)`)
})

// ByStart returns the dialect of a text, if its first line could only start a program.
func ByStart(line []byte) (Dialect, bool) {
	if len(line) == 0 || line[0] < 'a' || line[0] > 'z' || !bytes.Contains(line, []byte(" ")) {
		return Dialect{}, false
	}
	match := opening().FindSubmatch(line)
	if match == nil {
		return Dialect{}, false
	}
	for i, dialect := range []Dialect{rust, lua, python} {
		if match[i+1] != nil {
			return dialect, true
		}
	}
	return Pasted, true
}
