package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func summaryOf(t *testing.T, text string, flags ...string) string {
	path := filepath.Join(t.TempDir(), "packs")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	out, _ := command(t, "sudoku", append([]string{"check", "--quiet", path}, flags...)...).CombinedOutput()
	return strings.TrimSpace(string(out))
}

// onDiagonal has a repeat on a diagonal and nowhere else.
var onDiagonal = "1.2.3" + strings.Repeat(".", 75) + "1"

func TestLevelsHaveTheRulesOfTheirPack(t *testing.T) {
	for _, form := range []struct{ head, open, level, comma, shut, tail string }{
		{"[", `{"variant":"%s","levels":[` + "\n", `{"id":7,"puzzle":"%s"}`, ",\n", "]}", "]"},
		{"packs:\n", "- variant: %s\n  levels:\n", "  - id: 7\n    puzzle: '%s'\n", "", "", ""},
		{"<packs>\n", "<pack variant='%s'>\n", "<level id='7' puzzle='%s'/>\n", "", "</pack>\n", "</packs>"},
	} {
		for _, n := range []int{2, 1500} {
			var packs []string
			for _, variant := range []string{"classic", "diagonal", "killer", "classic"} {
				level := fmt.Sprintf(form.level, onDiagonal)
				packs = append(packs, fmt.Sprintf(form.open, variant)+strings.Repeat(level+form.comma, n-1)+level+form.shut)
			}
			want := fmt.Sprintf("%d boards: %d ok, %d conflict, %[3]d undecided", 4*n, 2*n, n)
			if got := summaryOf(t, form.head+strings.Join(packs, form.comma)+form.tail); got != want {
				t.Errorf("%q: got %s, want %s", form.open, got, want)
			}
		}
	}
}

func TestAVariantAfterItsLevelsIsNeverPassedOver(t *testing.T) {
	pack := func(n int) string {
		return "levels:\n" + strings.Repeat("- id: 7\n  puzzle: '"+onDiagonal+"'\n", n) + "variant: diagonal\n"
	}
	long := `{"levels":[` + strings.Repeat(`{"id":7,"puzzle":"`+onDiagonal+`"},`, 1499) + `"` + onDiagonal + `"],"variant":"diagonal"}`
	for want, got := range map[string]string{
		"1500 boards: 1500 conflict":              summaryOf(t, pack(1500)),
		"1500 boards: 1500 ok; not read: variant": summaryOf(t, long),
		": 1500 conflict":                         summaryOf(t, long, "--rules", "diagonal"),
	} {
		if !strings.HasSuffix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestARareVariantAmongLabelsIsSeen(t *testing.T) {
	labels := []string{"easy", "hard", "", "medium"}
	for head, row := range map[string]string{"type,puzzle\n": "%s,%s\n", "": `{"type":"%s","puzzle":"%s"}` + "\n"} {
		text := []byte(head)
		for i := range 3000 {
			label := labels[i%len(labels)]
			if i%500 == 250 {
				label = []string{"X", "killer"}[i/500%2]
			}
			text = fmt.Appendf(text, row, label, onDiagonal)
		}
		if got := summaryOf(t, string(text)); got != "3000 boards: 2994 ok, 3 conflict, 3 undecided" {
			t.Errorf("%q: got %s", row, got)
		}
	}
}
