package text

import "testing"

func TestAfterCountsEachLineEndOnceWhereverItStands(t *testing.T) {
	for _, end := range []string{"\n", "\r", "\r\n"} {
		for _, before := range []string{"", "a", "é", "a line of more than eight bytes"} {
			text := before + end + "é" + end + "aé"
			if got, want := (Position{3, 5}).After([]byte(text)), (Position{5, 3}); got != want {
				t.Errorf("after %q: got %v, want %v", text, got, want)
			}
		}
	}
}
