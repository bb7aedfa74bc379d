package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestNestedColumnsAreAlikeInParquetAndArrow(t *testing.T) {
	i := -1
	want := eachRecord(t, func(r board) string {
		i++
		message := fmt.Sprintf(`{role:"user",parts:[%q,null]}`, r.puzzle)
		prompt := [...]string{"[]", "[" + message + "]", "[" + message + ",null]"}[i%3]
		truth, ok, view := strconv.Quote(r.solution), strconv.FormatBool(i%2 == 0), r.puzzle
		if i == 0 {
			prompt, truth, ok = "null", "null", "null"
		}
		if i%4 == 0 {
			view = "short"
		}
		return fmt.Sprintf("prompt:%s reward.truth:%s reward.more.ok:%s tags:{a:%d,b:null} tier:%s decimals:<%s> halves:<%s> holes:<%s> "+
			"price:%v view:%q large:%q nothing:null tokens:%s",
			prompt, truth, ok, i, [...]string{`"easy"`, "null"}[i%2], r.puzzle, r.solution, strings.ReplaceAll(r.puzzle, "0", "."),
			float64(-i)/100, view, r.solution, [...]string{"[5,300]", "<123456789:;<=>?@>"}[i%2])
	})
	for _, name := range []string{"nested.parquet", "nested.arrow", "nested-lz4.feather", "nested-zstd.feather"} {
		wantParts(t, readFixture(t, name, Options{}), "", want)
	}
}

func TestArrowBatchIsCutIntoPages(t *testing.T) {
	var want strings.Builder
	for i := range 20000 {
		n := strconv.Itoa(i % 7)
		if i%11 == 0 {
			n = "null"
		}
		fmt.Fprintf(&want, "n.i:%s list:[%s]\n", n, strings.Join(slices.Repeat([]string{strconv.Itoa(i % 5)}, i%3), ","))
	}
	if r := readFixture(t, "long.feather", Options{})[0]; r.err != nil || r.text != want.String() {
		t.Errorf("error %v after %d bytes, want %d", r.err, len(r.text), want.Len())
	}
}

func TestArrowEnds(t *testing.T) {
	stream, file := fixture(t, "nested.arrow"), fixture(t, "nested-zstd.feather")
	for words, data := range map[string][]byte{"more data follows": slices.Concat(stream, stream), "cut off": file[:len(file)-20]} {
		results := readBytes(data, Options{})
		wantError(t, results, words)
		if rows := strings.Count(results[0].text, "\n"); rows != 20 {
			t.Errorf("%s: after %d rows, want 20", words, rows)
		}
	}
}
