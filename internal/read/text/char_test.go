package text

import "testing"

func TestFoldGivesOneByteForEachCharacter(t *testing.T) {
	for text, want := range map[string]string{
		"5\t3 .":                       "5\t3 .",
		"５３．":                          "53.",
		"\u00a0\u3000\u200b\ufeff\x1a": "     ",
		"·•∙⋅・□":                       "......",
		"“„”‘’":                        `"""''`,
		"–—−":                          "---",
		"│┃║┆┇┊┋╎╏¦":                   "||||||||||",
		"┌─┼═╝":                        "=====",
		"é\xff\x00":                    "\x7f\x7f\x7f",
	} {
		if got := string(Fold([]byte(text))); got != want {
			t.Errorf("Fold(%q) = %q, want %q", text, got, want)
		}
	}
}
