package cells

import (
	"strings"
	"testing"
)

func TestQuickTestsLetNoBoardThrough(t *testing.T) {
	const classic = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	for _, c := range []struct {
		value                string
		isRemark, isNotSmall bool
	}{
		{"a lovely puzzle, and a fine one for a Monday, in 2 or 3 minutes", true, false},
		{"2024-01-28 10:22:00", false, true},
		{"3f2b8c1e-9a7d-4e6f-b8c9-0d1e2f3a4b5c", true, true},
		{"0.8444218515250481", false, true},
		{"set4_forum_hardest_1905", true, true},
		{"12..34..2.4.4..1", false, false},
		{"12..34..2.4.4.91", false, false},
		{"1 2 _ _/3 4 _ _/2 _ 4 _/4 _ _ 1", false, false},
		{"AB..CD..B.D.D..A", false, false},
		{"123456456123231564564231312645645312", false, false},
		{"12..34..2.4.4..1987987", false, false},
		{"try " + classic, false, false},
		{strings.Repeat("uvwyzabcdefghijklmnopqrst", 25), false, false},
	} {
		if isRemark, isNotSmall := IsRemark([]byte(c.value)), IsNoSmallBoard([]byte(c.value)); isRemark != c.isRemark || isNotSmall != c.isNotSmall {
			t.Errorf("%.90q: IsRemark %v, IsNoSmallBoard %v", c.value, isRemark, isNotSmall)
		}
	}
}
