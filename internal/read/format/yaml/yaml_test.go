package yaml_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/format/yaml"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit/formattest"
)

var documents = formattest.Syntax(yaml.Read)

func TestValuesKeepTheirOrderAndPlace(t *testing.T) {
	documents.Check(t, []formattest.Case{
		{"scalars", "# pack\né: é1 # first\nn: 7\nno: ~\np: '$P'\nq: \"$P\"\ns: !!str $S\n", `{é:"é1" n:7 no:null p:"$P" q:"$P" s:"$S"}`},
		{"digits stay as written", "a: 007\nb: 000000010\n", `{a:007 b:000000010}`},
		{"literal block", "p: | # 9 rows\n$P9«  @\n»", `{p:"$P9«@\n»"}`},
		{"folded block", "p: >\n$P9«  @\n»  end\n", `{p:"$P9«@ »end\n"}`},
		{"escapes", "p: \"$P9«@\\n\\\n  »\"\n", `{p:"$P9«@\n»"}`},
		{"folded quotes", "p: '$P9«@\n\n  »'\n", `{p:"$P9«@\n»"}`},
		{"flow rows", "p:\n$P,«- [@] # row\n»", `{p:[$P_«[@] »]}`},
		{"nested block lists", "- - 5\n  - 3\n- - 6\n  - 0\n", `[[5 3] [6 0]]`},
		{"flow maps", "- {id: ab, p: '$P'}\n", `[{id:"ab" p:"$P"}]`},
		{"documents", "---\np: '$P'\n---\n---\np: '$S'\n...\n", `{p:"$P"}; {p:"$S"}`},
		{"keys that take turns", "p: '$P'\ns: '$S'\np: '$S'\ns: 1\n", `{p:[{p:"$P" s:"$S"} {p:"$S" s:1}]}`},
		{"a key among turns", "a: 1\nb: 2\nvariant: NRC\na: 3\nb: 4\n", `{variant:"NRC" a:[{a:1 b:2} {a:3 b:4}]}`},
		{"uneven turns", "a: 1\nb: 2\nc: 3\nc: 4\nb: 5\nc: 6\na: 7\n", `{a:[{a:1 b:2 c:3 c:4} {b:5 c:6} {a:7}]}`},
		{"anchors", "a: &id001 '$S'\nb: *id001\n", `{a:"$S" b:"$S"}`},
		{"merged keys", "a: &base {variant: NRC, id: 1}\nb:\n  <<: *base\n  id: 2\n", `{a:{variant:"NRC" id:1} b:{id:2 variant:"NRC"}}`},
	})
}

func TestASyntaxErrorHasItsPosition(t *testing.T) {
	documents.Check(t, []formattest.Case{
		{"stray colon", "id: 1\np: a: b\n", "syntax 2:5"},
		{"tab", "levels:\n\t- 1\n", "syntax 2:1"},
		{"wrong bracket", "id: 1\np: [1, 2}\n", "syntax 2:9"},
		{"unknown alias", "id: 1\np: *lost\n", "syntax 2:4"},
		{"whole documents come first", "p: '$P'\n---\nid: 1\np: a: b\n", `{p:"$P"}; syntax 4:5`},
	})
}

func TestLimits(t *testing.T) {
	doubling := "a0: &a0 [1, 1]\n"
	for n := range 40 {
		doubling += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", n+1, n)
	}
	for name, document := range map[string]string{
		"depth":   strings.Repeat("[", 70) + strings.Repeat("]", 70),
		"aliases": doubling,
		"size":    strings.Repeat("#", format.MaxDocument+1),
		"values":  "[" + strings.Repeat("1,", 2_000_001) + "]",
	} {
		if s := documents.Read(strings.NewReader(document)); !errors.Is(s.Err, text.ErrLimit) || len(s.Items) > 0 {
			t.Errorf("%s: got %d items and %v", name, len(s.Items), s.Err)
		}
	}
}
