package toml_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/format/toml"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit/formattest"
)

var documents = formattest.Syntax(toml.Read)

// TOML has no other line ends.
var lineEnds = []string{"\n", "\r\n"}

func TestValuesKeepTheirOrderAndPlace(t *testing.T) {
	documents.Check(t, []formattest.Case{
		{"scalars", "# pack\n\"é\" = 'é1' # first\nn = 7\nok = true\np = \"$P\"\ns = $S\n", `{é:"é1" n:7 ok:true p:"$P" s:$S}`},
		{"array of tables", "[[level]]\nid = 1\n[level.meta]\nstars = 3\n[[level]]\nid = 2\n", `{level:[{id:1 meta:{stars:3}} {id:2}]}`},
		{"dotted keys", "a.b = 1\nc = 2\na.d = 3\n[e.f]\ng = 4\n[e]\nh = 5\n", `{a:{b:1 d:3} c:2 e:{f:{g:4} h:5}}`},
		{"inline tables", "levels = [\n{id = 1, p = '$P'},\n{id = 2},\n]\n", `{levels:[{id:1 p:"$P"} {id:2}]}`},
		{"arrays", "p = [\n$P,«[@], # row\n»]\n", `{p:[$P_«[@] »]}`},
		{"long strings", "p = \"\"\"\n$P9«@\n»\"\"\"\ns = '''\n$S9«@\n»'''\n", `{p:"$P9«@\n»" s:"$S9«@\n»"}`},
		{"joined lines", "p = \"\"\"\\\n$P9«  @\\\n»  \"\"\"\n", `{p:"$P"}`},
		{"escapes", `p = "$P9«@\n»"`, `{p:"$P9«@\n»"}`},
	}, lineEnds...)
}

func TestASyntaxErrorHasItsPosition(t *testing.T) {
	documents.Check(t, []formattest.Case{
		{"lost equals sign", "id = 1\np '$P'\n", "syntax 2:3"},
		{"bare word", "id = 1\n'é' = easy\n", "syntax 2:7"},
		{"lost comma", "id = 1\np = [1 2]\n", "syntax 2:8"},
		{"a key twice", "[[level]]\np = '$P'\np = '$S'\n", "syntax 3:1"},
		{"a table twice", "[a]\nb = 1\n[a]\n", "syntax 3:2"},
		{"a value as a table", "a = 1\n[a.b]\n", "syntax 2:2"},
	}, lineEnds...)
}

func TestLimits(t *testing.T) {
	for name, document := range map[string]string{
		"arrays": "a = " + strings.Repeat("[", 70) + strings.Repeat("]", 70),
		"keys":   strings.Repeat("a.", 70) + "a = 1",
		"values": "a = [" + strings.Repeat("1,", 2_000_001) + "]",
	} {
		if s := documents.Read(strings.NewReader(document)); !errors.Is(s.Err, text.ErrLimit) || len(s.Items) > 0 {
			t.Errorf("%s: got %d items and %v", name, len(s.Items), s.Err)
		}
	}
}
