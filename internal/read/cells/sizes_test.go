package cells

import "testing"

func TestASizeHasAsManyLettersAsRows(t *testing.T) {
	var settings Settings
	for _, size := range []int{4, 9, 16, 25} {
		for _, first := range []byte("Aa") {
			if last := first + byte(size) - 1; !settings.Fits(last, size) || settings.Fits(last+1, size) {
				t.Errorf("the letters of size %d do not end at %c", size, last)
			}
		}
	}
}
