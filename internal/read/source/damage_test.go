package source

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Every byte of the boards in these is under a checksum.
var checksummed = []string{
	"boards.csv.gz", "boards.csv.bz2", "boards.csv.zst", "set.tar.gz",
	"set.zip", "zip64.zip", "nested.zip", "streamed.zip", "pair.npz", "openpyxl.xlsx", "shared.xlsx",
}

var containers = slices.Concat(checksummed, []string{
	"flat.npy", "fortran.npy", "nested.parquet", "nested.arrow", "nested-lz4.feather", "nested-zstd.feather",
	"arrow-none.parquet", "arrow-snappy.parquet", "arrow-gzip.parquet", "arrow-brotli.parquet", "arrow-lz4.parquet",
	"arrow-zstd.parquet", "arrow-checksums.parquet", "arrow-delta.parquet", "arrow-lists.parquet", "duckdb-v2.parquet",
})

// longestSignature bytes are left whole: without them a file is no container.
const longestSignature = 12

// checkSound checks what must hold for any input at all.
func checkSound(t *testing.T, results []result) {
	t.Helper()
	for _, r := range results {
		if r.err != nil {
			// The readers' own index errors are recovered too, but are bugs.
			if message := r.err.Error(); strings.HasSuffix(message, "EOF") || strings.Contains(message, "runtime error") {
				t.Fatalf("unexplained error: %v", r.err)
			}
		}
	}
}

func TestTruncationIsAlwaysReported(t *testing.T) {
	for _, name := range containers {
		t.Run(name, func(t *testing.T) {
			data := fixture(t, name)
			whole := readBytes(data, Options{})
			for end := len(data) - 1; end >= longestSignature; end -= 1 + min(len(data)-end, end, len(data))/12 {
				if name == "boards.csv.gz" && bytes.HasPrefix(data[end:], data[:4]) {
					continue // between members: a whole gzip file
				}
				results := readBytes(data[:end], Options{})
				checkSound(t, results)
				if err := firstError(results); err == nil || !strings.Contains(err.Error(), "cut off") {
					t.Fatalf("cut at %d: error = %v", end, err)
				}
				for i, r := range results {
					// Left out: the start of a container too short to be known, and what a cut makes a grid or table of its own.
					if len(r.text) >= tarBlock && !strings.HasSuffix(name, ".xlsx") && name != "pair.npz" && !strings.HasPrefix(whole[i].text, r.text) {
						t.Fatalf("cut at %d: %s holds %q", end, r.name(), r.text)
					}
				}
			}
		})
	}
}

// No checksum covers the typeNames of members, which become those of columns.
var typeNames = regexp.MustCompile(`[^<>\n]*:<`)

func texts(results []result) (all string) {
	for _, r := range results {
		all += typeNames.ReplaceAllString(r.text, "")
	}
	return all
}

func TestCorruptionIsReportedOrHarmless(t *testing.T) {
	for _, name := range containers {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			whole := texts(readBytes(fixture(t, name), Options{}))
			for range 60 {
				data := fixture(t, name)
				at := longestSignature + random.IntN(len(data)-longestSignature)
				data[at] ^= byte(1 + random.IntN(255))
				results := readBytes(data, Options{})
				checkSound(t, results)
				if slices.Contains(checksummed, name) && firstError(results) == nil && texts(results) != whole {
					t.Fatalf("byte %d changed the text without an error:\n%s", at, describe(results))
				}
			}
		})
	}
}

func fuzzRead(t *testing.T, data []byte, shifted bool) {
	t.Helper()
	checkSound(t, readBytes(data, Options{ShiftedTokens: shifted, MaxUnpacked: 1 << 20}))
}

func fuzzFrom(f *testing.F, suffixes ...string) {
	f.Helper()
	for _, name := range append([]string{"awkward.parquet", "arrow-binary.parquet", "float.npy", "shifted.npy"}, containers...) {
		if slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) }) {
			f.Add(fixture(f, name), false)
		}
	}
	f.Fuzz(fuzzRead)
}

func FuzzArchives(f *testing.F) { fuzzFrom(f, ".gz", ".bz2", ".zst", ".zip") }
func FuzzArrow(f *testing.F)    { fuzzFrom(f, ".arrow", ".feather") }
func FuzzNpy(f *testing.F)      { fuzzFrom(f, ".npy") }
func FuzzParquet(f *testing.F)  { fuzzFrom(f, ".parquet") }
