package xml_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/format/xml"
	"example.com/sudoku/internal/read/text"
	"example.com/sudoku/internal/testkit/formattest"
)

var documents = formattest.Syntax(xml.Read)

func TestAnElementIsItsAttributesAndChildren(t *testing.T) {
	documents.Check(t, []formattest.Case{
		{"both", "<?xml version='1.0'?>\n<level id='é1' data=\"$P\">\n <s> $S </s>\n</level>\n", `{id:"é1" data:"$P" s:"$S"}`},
		{"text beside an attribute", "<a><p id='1'>$P</p></a>", `{p:{id:"1" p:"$P"}}`},
		{"like children are a list", "<all><p>$P</p><p/><p>$S</p></all>", `["$P" "" "$S"]`},
		{"by turns", "<all><p>$P</p><s>$S</s><p>$P</p><s>$S</s></all>", `[{p:"$P" s:"$S"} {p:"$P" s:"$S"}]`},
		{"numbered rows", "<b>$P9«<row n='^'>@</row>\n»</b>", `[$P9«"@" »]`},
		{"no root", "<g v='$P'/>\n<g v='$S'/>\n", `{v:"$P"}; {v:"$S"}`},
		{"prefixes", "<x:a xmlns:x='u'><x:p>$P</x:p></x:a>", `{x:"u" p:"$P"}`},
		{"entities", "<a id='a&amp;&#53;7'><p>$P9«@&#10;»</p></a>", `{id:"a&57" p:"$P9«@\n»"}`},
		{"CDATA and comments", "<a><!-- $S --><p><!-- é --><![CDATA[$P]]></p></a>", `{p:"$P"}`},
		{"property list", "<dict><key>puzzle</key><string>$P</string><key>done</key><true/></dict>", `{puzzle:"$P" done:"true"}`},
		{"OpenSudoku", "<game data='version: 1&#10;$P1«@|1,2,|0|»'/>", `{data:<$P>}`},
		{"OpenSudoku short of fields", "<game data='version: 4&#10;$P1«@|1|0|»'/>", `{data:<damaged>}`},
	})
}

func TestASyntaxErrorEndsTheDocument(t *testing.T) {
	const whole = "<all>\n<g v='$P'/>\n<g v='$S'/>\n"
	for rest, want := range map[string]error{
		"<g v=1/>\n</all>":     text.ErrSyntax,
		"<g></h>\n</all>":      text.ErrSyntax,
		"<g>a & b</g>\n</all>": text.ErrSyntax,
		"<g v='53":             text.ErrCutOff,
	} {
		s := documents.Read(strings.NewReader(formattest.Expand(whole + rest)))
		if fault, ok := errors.AsType[*text.Error](s.Err); !ok || !errors.Is(fault, want) || fault.Position.Line != 4 {
			t.Errorf("%q: got %v, want %v on line 4", rest, s.Err, want)
		}
		if len(s.Items) != 1 || len(s.Items[0].Row.Items) != 2 {
			t.Errorf("%q: got %+v, want the two whole records", rest, s.Items)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	documents.Check(t, []formattest.Case{{"65 levels", strings.Repeat("<a>", 65), "limit 1:193"}})
}

func TestALongDocumentIsGivenAsItIsRead(t *testing.T) {
	source := strings.NewReader("<all>" + strings.Repeat(formattest.Expand("<g v='$P'/>"), 5000) + "</all>")
	s := documents.Stream(source)
	if s.Step(); s.Err != nil || int64(source.Len()) < source.Size()/3 {
		t.Fatalf("the first row came with %d of %d bytes left, and %v", source.Len(), source.Size(), s.Err)
	}
	if r := s.Items[0].Row; r.Set != "g[]" || r.Member("v").String() != formattest.Puzzle {
		t.Errorf("got %+v", r)
	}
}
