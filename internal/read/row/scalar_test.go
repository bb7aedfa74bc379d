package row

import "testing"

func TestViewIsString(t *testing.T) {
	syntax := &Syntax{Lead: '\\', Unescape: func(escape []byte) (rune, int) { return rune(escape[1]), 2 }}
	var buffer []byte
	for written, want := range map[string]string{"": "", "é": "é", `\a\\\b→\c`: `a\b→c`, `\é`: "Ã\ufffd", "a\xff": "a\ufffd"} {
		v := Value{Kind: Text, Text: []byte(written), Syntax: syntax}
		if got := v.View(&buffer); got != want || v.String() != want || string(v.Text) != written {
			t.Errorf("%q: got %q and %q, want %q", written, got, v.String(), want)
		}
	}
}
