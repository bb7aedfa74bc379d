package logs

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku/internal/read"
)

type fixture struct{ name, source, id, file string }

func fixtures(t *testing.T) (all []fixture) {
	file, err := os.ReadFile("testdata/harnesses.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range strings.Split(strings.ReplaceAll(string(file), "\r", ""), "\n\n")[1:] {
		lines := strings.SplitN(block, "\n", 4)
		all = append(all, fixture{lines[0], lines[1], lines[2], lines[3] + "\n"})
	}
	return all
}

func (f fixture) read() reading {
	switch {
	case !strings.Contains(f.file, "$PROMPT"):
		return readLog(f.file, Responses, read.Options{})
	case !strings.Contains(f.file, "$A"):
		return readLog(f.file, Puzzles, read.Options{})
	}
	return readLog(f.file, Whole, read.Options{})
}

func TestEachHarnessIsKnown(t *testing.T) {
	for _, f := range fixtures(t) {
		var samples []string
		for _, sample := range []string{"A", "B"} {
			if strings.Contains(f.file, "$"+sample) {
				samples = append(samples, sample)
			}
		}
		got := f.read()
		if got.String() != strings.Join(samples, " ") || len(got.records) != 1 || got.roles.Harness != f.name || got.unread != nil {
			t.Errorf("%s: got %q by %+v, and unread %q", f.source, got, got.roles, got.unread)
		} else if r := got.records[0]; cmp.Or(r.ID, "-") != f.id || (r.Err == nil) != strings.Contains(f.file, "$PROMPT") {
			t.Errorf("%s: got the id %q and %v", f.source, r.ID, r.Err)
		}
	}
}

func TestEachEntryHasAFixture(t *testing.T) {
	whole, all := harnesses, fixtures(t)
	defer func() { harnesses = whole }()
	for i, h := range whole {
		harnesses = slices.Delete(slices.Clone(whole), i, i+1)
		if !slices.ContainsFunc(all, func(f fixture) bool { return f.name == h.name && f.read().roles.Harness != f.name }) {
			t.Errorf("no fixture needs %+v", h)
		}
	}
}

func TestOnlyAFinishedInspectRunCounts(t *testing.T) {
	if got := readLog(`{"version":2,"status":"cancelled","eval":{},"plan":{}}`, Whole, read.Options{}); !strings.Contains(got.String(), "did not end well") {
		t.Errorf("got %q", got)
	}
	names := strings.Fields("_journal/start.json samples/1_epoch_1.json samples/2_epoch_1.json samples/1_epoch_1.json summaries.json header.json")
	if counts, err := Members(names); err != nil || !slices.Equal(counts, []bool{false, false, true, true, false, true}) {
		t.Errorf("got %v, %v", counts, err)
	}
	if _, err := Members(names[:4]); err == nil {
		t.Error("a log with no header passed")
	}
	if counts, err := Members([]string{"header.json", "samples/a.json"}); counts != nil || err != nil {
		t.Errorf("another archive gave %v, %v", counts, err)
	}
}
