package main

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"

	"example.com/sudoku/internal/testkit"
)

// A dataset is a file of correct boards in the shape of a public one.
type dataset struct {
	file    string
	shorter int // than the others, as a factor
	format  format
}

var (
	linesSet = dataset{"lines.txt", 1, lines}
	pairsSet = dataset{"pairs.csv", 1, format{
		name: "puzzles and answers", answered: true, head: "puzzle,solution\n",
		write: func(dst []byte, _ int, r *record) []byte {
			dst = append(appendZeroed(dst, r.givens[:]), ',')
			return append(append(dst, r.solution[:]...), '\n')
		},
	}}
	ratedSet = dataset{"rated.csv", 1, format{
		name: "rows with an id, clues and a rating", answered: true, head: "id,puzzle,solution,clues,difficulty\n",
		write: func(dst []byte, id int, r *record) []byte {
			_, tenths := provenance(id)
			dst = appendInt(appendPair(appendInt(dst, id), r), r.clues())
			dst = appendInt(append(dst, ','), tenths/10)
			return append(appendInt(append(dst, '.'), tenths%10), '\n')
		},
	}}
	sourcedSet = dataset{"sourced.csv", 1, format{
		name: "rows whose fields vary in width", answered: true, head: "source,question,answer,rating\n",
		write: func(dst []byte, id int, r *record) []byte {
			source, rating := provenance(id)
			return append(appendInt(appendPair(append(dst, source...), r), rating), '\n')
		},
	}}
	gridsSet  = dataset{"grids.txt", 1, titledGrids}
	nestedSet = dataset{"nested.jsonl", 4, nestedLines}

	bareGrids   = format{name: "grids", write: appendGrid}
	titledGrids = format{name: "grids with titles", titled: true, write: func(dst []byte, id int, r *record) []byte {
		return appendGrid(fmt.Appendf(dst, "Grid %02d\n", id), id, r)
	}}
	nestedLines = format{name: "JSON Lines with arrays of rows", answered: true, write: func(dst []byte, id int, r *record) []byte {
		dst = appendInt(append(dst, `{"id": `...), id-1)
		dst = appendArrays(append(dst, `, "puzzle": `...), &r.givens)
		dst = appendArrays(append(dst, `, "solution": `...), &r.solution)
		return append(dst, "}\n"...)
	}}
)

// npySet is an array of bytes, rows by 81, as numpy.save writes it.
func npySet(file string, rows int, board func(*record) *line) dataset {
	header := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%d, 81), }", rows)
	return dataset{file, 1, format{
		head: fmt.Sprintf("\x93NUMPY\x01\x00\x76\x00%-117s\n", header),
		write: func(dst []byte, _ int, r *record) []byte {
			for _, sign := range board(r) {
				dst = append(dst, zeroed(sign)-'0')
			}
			return dst
		},
	}}
}

// datasetRecords yields one full grid under random symmetries, each time with a
// random third of its cells as clues. Most have several solutions.
func datasetRecords(count int) iter.Seq[*record] {
	var full line
	for i := range full {
		row, col := i/9, i%9
		full[i] = byte('1' + (row*3+row/3+col)%9)
	}
	return func(yield func(*record) bool) {
		rng, r := testkit.Rand(4), record{verdict: ok}
		for range count {
			r.solution = disguised(rng, &full)
			var dice uint64
			for i, digit := range r.solution {
				if i%8 == 0 {
					dice = rng.Uint64()
				}
				choices := [2]byte{digit, '.'}
				r.givens[i] = choices[(dice&255+171)>>8] // a clue 85 times in 256
				dice >>= 8
			}
			if !yield(&r) {
				return
			}
		}
	}
}

// provenance makes up a row's source, and a rating that is geometrically distributed.
func provenance(id int) (source string, rating int) {
	sources := [...]string{"set0_easy", "set1_unbiased", "set2_17_clue", "set4_forum_hardest_1905", "f1"}
	rng := rand.New(rand.NewPCG(uint64(id), 5))
	return sources[rng.IntN(len(sources))], 1 + int(rng.ExpFloat64()/-math.Log(0.96))
}

func zeroed(sign byte) byte { return max(sign, '0') }

func appendZeroed(dst, signs []byte) []byte {
	for _, sign := range signs {
		dst = append(dst, zeroed(sign))
	}
	return dst
}

// appendPair appends ",puzzle,solution,".
func appendPair(dst []byte, r *record) []byte {
	dst = r.appendGivens(append(dst, ','))
	return append(append(append(dst, ','), r.solution[:]...), ',')
}

func appendGrid(dst []byte, _ int, r *record) []byte {
	for start := 0; start < cells; start += 9 {
		dst = append(appendZeroed(dst, r.givens[start:start+9]), '\n')
	}
	return dst
}

// appendArrays spaces the rows as Python's json does.
func appendArrays(dst []byte, board *line) []byte {
	dst = append(dst, "[["...)
	for i, sign := range board {
		if i%9 > 0 {
			dst = append(dst, ", "...)
		} else if i > 0 {
			dst = append(dst, "], ["...)
		}
		dst = append(dst, zeroed(sign))
	}
	return append(dst, "]]"...)
}
