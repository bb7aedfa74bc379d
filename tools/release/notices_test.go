package main

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestLicencesAreThoseAboveThePackage(t *testing.T) {
	module := fstest.MapFS{"LICENSE": {}, "license.go": {}, "a/NOTICE.md": {}, "a/b/LICENSE-MIT": {}, "unused/LICENSE": {}}
	texts := map[string][]byte{}
	err := addLicences(texts, "m", module, "a/b")
	want := []string{"m: LICENSE", "m: a/NOTICE.md", "m: a/b/LICENSE-MIT"}
	if got := slices.Sorted(maps.Keys(texts)); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if err := addLicences(texts, "m", fstest.MapFS{"a/a.go": {}}, "a"); err == nil {
		t.Error("a module without a licence passed")
	}
}

func TestNoticesNameWhatIsLinked(t *testing.T) {
	notices, err := thirdPartyNotices(host)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"Go: LICENSE": true, "github.com/spf13/cobra v": true, "Apache License": true,
		"go-md2man": false, "pgregory.net/rapid": false, "example.com/sudoku": false,
	} {
		if got := strings.Contains(string(notices), text); got != want {
			t.Errorf("notices hold %q: got %t, want %t", text, got, want)
		}
	}
}
