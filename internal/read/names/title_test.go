package names

import (
	"strings"
	"testing"
)

func TestMayNameAnswerAgreesWithTitleOf(t *testing.T) {
	words := []string{"key", "keyboard", "solving", "sol", "expert", "outer", "Lösung", "solutİon"}
	for word := range known() {
		words = append(words, word, strings.ToUpper(word), word+"x")
	}
	for _, word := range words {
		for _, title := range []string{word, word + " 3", "Solving puzzle 12: " + word, "my" + word, "7" + word + "Grid"} {
			if got, want := MayNameAnswer([]byte(title)), TitleOf(title).Sense == Answer; got != want {
				t.Errorf("MayNameAnswer(%q) = %v, want %v", title, got, want)
			}
		}
	}
}

func TestMayNameAnswerAllocatesNothingForOtherWords(t *testing.T) {
	title := []byte("Expert puzzle 12, for solving outside")
	if n := testing.AllocsPerRun(10, func() { MayNameAnswer(title) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
