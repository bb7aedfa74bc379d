package match

import (
	"slices"
	"testing"
	"time"

	"example.com/sudoku/internal/testkit"
)

const batchSize = 4096

// differentPuzzles returns puzzles with 22 to 32 clues, of which no two are equivalent but by a rare chance.
func differentPuzzles(count int) []Board {
	rng := testkit.Rand(1)
	boards, room := make([]Board, count), make([]byte, 81*count)
	var solved testkit.Board
	for i := range boards {
		if i%64 == 0 {
			solved = testkit.Solved(rng, testkit.Classic())
		}
		boards[i] = Board{Shape: classic, Digits: room[81*i:][:81]}
		for clues := 22 + rng.IntN(11); clues > 0; {
			if cell := rng.IntN(81); boards[i].Digits[cell] == 0 {
				boards[i].Digits[cell] = solved.Digits[cell]
				clues--
			}
		}
	}
	return boards
}

// disguises returns each board several times, in a random order.
func disguises(boards []Board, times int) (all []Board) {
	rng := testkit.Rand(2)
	for _, b := range slices.Repeat(boards, times) {
		all = append(all, plain(forTests(b).Shuffle(rng)))
	}
	rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

func differentFullGrids(count int) []Board {
	rng, boards := testkit.Rand(3), make([]Board, count)
	for i := range boards {
		boards[i] = plain(scrambledGrid(rng))
	}
	return boards
}

// BenchmarkMatch gives the time of each half for a board. A batch is copied before
// it is keyed, since a reader leaves its boards in the cache.
func BenchmarkMatch(b *testing.B) {
	for _, c := range []struct {
		name      string
		mode      Mode
		boards    func() []Board
		different int
	}{
		{"exact/different", Exact, func() []Board { return differentPuzzles(2_000_000) }, 2_000_000},
		{"exact/twice", Exact, func() []Board { return slices.Repeat(differentPuzzles(1_000_000), 2) }, 1_000_000},
		{"equivalent/different", Equivalent, func() []Board { return differentPuzzles(2_000_000) }, 2_000_000},
		{"equivalent/twice", Equivalent, func() []Board { return disguises(differentPuzzles(100_000), 2) }, 100_000},
		{"equivalent/disguised", Equivalent, func() []Board { return disguises(differentPuzzles(200), 1000) }, 200},
		{"equivalent/full", Equivalent, func() []Board { return disguises(differentFullGrids(2000), 10) }, 2000},
		{"solution/different", Solution, func() []Board { return properPuzzles(testkit.Rand(4), 2000) }, 2000},
	} {
		b.Run(c.name, func(b *testing.B) {
			boards := c.boards()
			var keying, matching time.Duration
			var keys Keys
			var matches []Match
			warm, room := make([]Board, batchSize), make([]byte, 81*batchSize)
			for b.Loop() {
				index := NewIndex(c.mode, 0)
				keyer, done, matched := index.NewKeyer(), 0, 0
				locate := func(i int) Location { return Location{0, done + i + 1, 1, done + i} }
				for batch := range slices.Chunk(boards, batchSize) {
					for i, board := range batch {
						warm[i] = Board{Shape: board.Shape, Digits: append(room[81*i:][:0], board.Digits...)}
					}
					start := time.Now()
					keys.Reset(LookUpAndAdd)
					if err := keyer.Append(b.Context(), &keys, warm[:len(batch)]); err != nil {
						b.Fatal(err)
					}
					keyed := time.Now()
					matches = index.Match(matches[:0], &keys, keys.Len(), locate)
					keying, matching = keying+keyed.Sub(start), matching+time.Since(keyed)
					done, matched = done+len(batch), matched+len(matches)
				}
				index.Close()
				if got := len(boards) - matched; got != c.different {
					b.Fatalf("%d different boards, want %d", got, c.different)
				}
			}
			b.ReportMetric(float64(keying)/float64(b.N*len(boards)), "keyer-ns/board")
			b.ReportMetric(float64(matching)/float64(b.N*len(boards)), "index-ns/board")
		})
	}
}
