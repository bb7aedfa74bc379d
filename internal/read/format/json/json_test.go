package json_test

import (
	"strings"
	"testing"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/format/json"
	"example.com/sudoku/internal/testkit/formattest"
)

func syntax(isNamed bool) formattest.Syntax {
	return formattest.Loose(func(s *format.Stream) format.Format { return json.New(s, isNamed) })
}

func TestValuesKeepTheirOrderAndPlace(t *testing.T) {
	for _, isNamed := range []bool{false, true} {
		syntax(isNamed).Check(t, []formattest.Case{
			{"scalars", `{"é": "é1", "n": -1.5e3, "ok": true, "no": null, "p": "$P"}`, `{é:"é1" n:-1.5e3 ok:true no:null p:"$P"}`},
			{"81 unquoted digits", `{"s": $S}`, `{s:$S}`},
			{"escapes", `{"p": "$P9«@\n»", "q\u0041": "\"\u0035\\7"}`, `{p:"$P9«@\n»" qA:"\"5\\7"}`},
			{"indented", "{\n  \"a\": {\"b\": []},\n  \"rows\": [\n$P9«    \"@\",\n»    null\n  ]\n}\n", `{a:{b:[]} rows:[$P9«"@" »null]}`},
			{"a key twice", `{"p": "$P", "p": "$S"}`, `{p:"$P" p:"$S"}`},
			{"lines", "{\"p\": \"$P\"}\n\n{\"p\": \"$S\"}\n", `{p:"$P"}; {p:"$S"}`},
			{"lines beyond ASCII", strings.Repeat(`{"a": "→é\u00E9\ud83d\ude0a", "p": "$P"}`+"\n", 2), `{a:"→éé😊" p:"$P"}; {a:"→éé😊" p:"$P"}`},
			{"side by side", `{"p": "$P"}{"p": "$S"}`, `{p:"$P"}; {p:"$S"}`},
		})
	}
}

func TestASyntaxErrorEndsADocument(t *testing.T) {
	syntax(true).Check(t, []formattest.Case{
		{"lost comma", "{\n \"id\": 1\n \"p\": \"$P\"\n}\n", "syntax 3:2"},
		{"lost colon", "{\n \"é\" \"$P\"\n}\n", "syntax 2:6"},
		{"bare word", "{\n \"id\": one,\n \"p\": \"$P\"\n}\n", "syntax 2:8"},
		{"wrong bracket", "{\n \"id\": [1},\n \"p\": \"$P\"\n}\n", "syntax 2:10"},
		{"more after the end", "{\n \"id\": 1\n} x\n", "syntax 3:3"},
		{"whole records come first", "[\n {\"p\": \"$P\"},\n {\"p\" \"$S\"},\n {\"p\": \"$S\"}\n]\n", `[{p:"$P"}]; syntax 3:7`},
		{"cut off", "[\n {\"p\": \"$P\"},\n {\"p\": \"53", `[{p:"$P"}]; cut 3:11`},
		{"too deep", strings.Repeat("[", 65) + strings.Repeat("]", 65), "limit 1:65"},
	})
}

func TestJSONLinesGoOnAtTheNextLine(t *testing.T) {
	const whole, want = "{\"p\": \"$S\"}\n", `{p:"$S"}`
	for _, broken := range []string{`{"p": "$P"`, `{"p": "5300`, `{"p" "$P"}`, `{"p": "$P",}`, `"p": "$P"}`, `{"p": ["$P"}`, `{"→": "$P"]`} {
		broken += "\n"
		syntax(false).Check(t, []formattest.Case{
			{"first " + broken, broken + whole + whole, "<broken>; " + want + "; " + want},
			{"middle " + broken, whole + broken + whole, want + "; <broken>; " + want},
			{"last " + broken, whole + whole + broken, want + "; " + want + "; <broken>"},
		})
	}
}

func TestALongListMayStandOnAnyLine(t *testing.T) {
	for _, records := range []int{70, 300, 1000} {
		list, want := strings.Repeat(`"$P",`, records), `["$S"]; `+strings.Repeat(`"$P"; `, records)
		const short = "[\"$S\"]\n"
		syntax(true).Check(t, []formattest.Case{
			{"whole", short + "[" + list + "\"$S\"]\n" + short, want + `"$S"; ["$S"]`},
			{"cut in a string", short + "[" + list + "\"53\n" + short, want + `<broken>; ["$S"]`},
			{"cut between items", short + "[" + list + "\n" + short, want + `<broken>; ["$S"]`},
			{"a bare word", short + "[" + list + "é, \"$P\"]\n" + short, want + `<broken>; ["$S"]`},
			{"last and cut", short + "[" + list, want + "<broken>"},
		})
	}
}

func TestALongListIsGivenAsItIsRead(t *testing.T) {
	const records = 5000
	source := strings.NewReader(`{"variant": "X", "levels": [` + strings.Repeat(formattest.Expand(`{"p": "$P"},`), records) + "{}]}")
	s := syntax(true).Stream(source)
	for len(s.Items) == 0 && s.Err == nil {
		s.Step()
	}
	if s.Err != nil || int64(source.Len()) < source.Size()/3 {
		t.Fatalf("the first row came with %d of %d bytes left, and %v", source.Len(), source.Size(), s.Err)
	}
	if r := s.Items[0].Row; r.Set != "levels[]" || r.Member("p").String() != formattest.Puzzle || r.Pack.Members[0].String() != "X" {
		t.Errorf("got %+v", r)
	}
}
