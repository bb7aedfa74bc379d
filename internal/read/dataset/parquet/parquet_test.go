package parquet

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestParquetSizesAreCheckedBeforeAllocating(t *testing.T) {
	const huge = "\xfe\xff\xff\xff\x07"
	for name, footer := range map[string]string{
		"a long list":    "\x29\xfc" + huge,
		"nested structs": strings.Repeat("\xfc", 1<<20),
		"nested lists":   "\xf9" + strings.Repeat("\x19", 1<<20),
	} {
		if used, err := decodeThrift([]byte(footer), new(fileFooter)); err == nil || used > 1<<19 {
			t.Errorf("%s: read %d bytes, error %v", name, used, err)
		}
	}
	if _, _, err := decodeDeltas([]byte("\x80\x01\x04"+huge+"\x00"), 10); err == nil {
		t.Error("two billion deltas were accepted")
	}
}

// packRuns writes values as a random mix of repeated and packed runs.
func packRuns(random *rand.Rand, width, count int) (data []byte, values []uint32) {
	for len(values) < count {
		n := 1 + random.IntN(20)
		if random.IntN(2) == 0 {
			value := uint32(random.Uint64N(1 << width))
			data = append(binary.AppendUvarint(data, uint64(n<<1)), binary.LittleEndian.AppendUint32(nil, value)[:(width+7)/8]...)
			values = append(values, slices.Repeat([]uint32{value}, n)...)
			continue
		}
		packed := make([]byte, n*width)
		for i := range 8 * n {
			value := uint32(random.Uint64N(1 << width))
			for bit := range width {
				packed[(i*width+bit)/8] |= byte(value>>bit&1) << ((i*width + bit) % 8)
			}
			values = append(values, value)
		}
		data = append(binary.AppendUvarint(data, uint64(n<<1|1)), packed...)
	}
	return data, values[:count]
}

func TestRunsOfEveryWidth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 1000 {
		width := round % 31
		data, want := packRuns(random, width, 1+random.IntN(500))
		got, largest := make([]uint32, len(want)), slices.Max(want)
		if err := decodeIndexes(got, data, width, int(largest)+1); err != nil || !slices.Equal(got, want) {
			t.Fatalf("width %d: got %v, %v; want %v", width, got, err, want)
		}
		if decodeIndexes(got, data, width, int(largest)) == nil {
			t.Fatalf("width %d: an index past the dictionary was accepted", width)
		}
		if width > 7 {
			continue
		}
		small := make([]byte, len(want))
		err := decodeBytes(small, data, width, levelTable(uint8(largest)))
		if err != nil || !slices.EqualFunc(small, want, func(a byte, b uint32) bool { return uint32(a) == b }) {
			t.Fatalf("width %d: got %v, %v; want %v", width, small, err, want)
		}
		if largest > 0 && decodeBytes(small, data, width, levelTable(uint8(largest-1))) == nil {
			t.Fatalf("width %d: a level past the highest was accepted", width)
		}
	}
}
