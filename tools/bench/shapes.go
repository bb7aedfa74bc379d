package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/sudoku/internal/testkit"
)

// otherSets have other sizes and rules than the usual data sets, or are less regular.
var otherSets = []dataset{
	sizedSet(testkit.Shape{BoxRows: 2, BoxCols: 2}, 1),
	sizedSet(testkit.Shape{BoxRows: 2, BoxCols: 3}, 1),
	sizedSet(testkit.Shape{BoxRows: 4, BoxCols: 4}, 4),
	{"diagonal.csv", 1, format{
		name: "rows that name their rules", answered: true, head: "variant,puzzle,solution\n",
		write: func(dst []byte, id int, _ *record) []byte {
			rng := rand.New(rand.NewPCG(uint64(id), 6))
			return appendClued(append(dst, "diagonal,"...), rng, diagonalGrid.Relabel(rng))
		},
	}},
	{"titled.txt", 1, format{name: "lines with titles", titled: true, write: func(dst []byte, id int, r *record) []byte {
		return fmt.Appendf(dst, "Puzzle %d\n%s\n", id, r.givens)
	}}},
	{"optional.jsonl", 1, format{name: "JSON Lines with an optional key", answered: true, write: func(dst []byte, id int, r *record) []byte {
		dst = fmt.Appendf(dst, `{"id": %d, "puzzle": "%s", "solution": "%s"`, id-1, r.givens, r.solution)
		if _, rating := provenance(id); rating%3 == 0 {
			dst = append(dst, `, "note": "daily"`...)
		}
		return append(dst, "}\n"...)
	}}},
	{"quoted.csv", 1, format{
		name: "rows with escaped quotes", answered: true, head: "id,note,puzzle,solution\n",
		write: func(dst []byte, id int, r *record) []byte {
			source, rating := provenance(id)
			return fmt.Appendf(dst, "%d,\"from \"\"%s\"\", no. %d\",%s,%s\n", id-1, source, rating, r.givens, r.solution)
		},
	}},
	{"levels.js", 20, format{name: "constants", write: func(dst []byte, id int, r *record) []byte {
		return append(appendArrays(fmt.Appendf(dst, "const level%d = ", id-1), &r.givens), ";\n"...)
	}}},
	{"keyed.json", 2, format{name: "records under keys of their own", answered: true, head: "{", tail: "\n}\n", write: func(dst []byte, id int, r *record) []byte {
		if id > 1 {
			dst = append(dst, ',')
		}
		return fmt.Appendf(dst, "\n \"p%d\": {\"puzzle\": \"%s\", \"solution\": \"%s\"}", id, r.givens, r.solution)
	}}},
	{"alternating.txt", 2, format{name: "puzzles with a solution under each", answered: true, write: func(dst []byte, _ int, r *record) []byte {
		return fmt.Appendf(dst, "Q: %s\nA: %s\n", r.givens, r.solution)
	}}},
	{"prompts.jsonl", 2, format{name: "puzzles within prompts", answered: true, write: func(dst []byte, _ int, r *record) []byte {
		return fmt.Appendf(dst, `{"prompt": "Solve this Sudoku: %s", "answer": "%s"}`+"\n", r.givens, r.solution)
	}}},
	{"pack.xml", 2, format{name: "elements", head: "<book>\n", tail: "</book>\n", write: func(dst []byte, id int, r *record) []byte {
		return fmt.Appendf(dst, "  <game id=\"%d\" data=\"%s\"/>\n", id, r.givens)
	}}},
	{"nulls.jsonl", 4, format{name: "arrays of rows with `null` for a blank", write: func(dst []byte, _ int, r *record) []byte {
		return fmt.Appendf(dst, `{"puzzle": %s}`+"\n", bytes.ReplaceAll(appendArrays(nil, &r.givens), []byte("0"), []byte("null")))
	}}},
	{"cells.csv", 2, format{name: "rows of 81 fields, empty for a blank", write: func(dst []byte, _ int, r *record) []byte {
		fields := bytes.Join(bytes.Split(r.givens[:], nil), []byte(","))
		return append(append(dst, bytes.ReplaceAll(fields, []byte("."), nil)...), '\n')
	}}},
}

var movesSet = dataset{"moves.jsonl", 4, format{name: "records with a list of moves", answered: true, write: func(dst []byte, id int, r *record) []byte {
	rng := rand.New(rand.NewPCG(uint64(id), 7))
	dst = fmt.Appendf(dst, `{"id": %d, "puzzle": "%s", "solution": "%s", "moves": [`, id, r.givens, r.solution)
	for range rng.IntN(13) {
		dst = fmt.Appendf(dst, "[%d, %d, %d], ", rng.IntN(9), rng.IntN(9), 1+rng.IntN(9))
	}
	return append(bytes.TrimSuffix(dst, []byte(", ")), "]}\n"...)
}}}

var vocabulary = strings.Fields("the solver should fill each row column and box with care think step by step give only your final easy hard daily")

// someWords returns between half as many and so many.
func someWords(rng *rand.Rand, most int) string {
	words := make([]string, most/2+rng.IntN(most/2+1))
	for i := range words {
		words[i] = vocabulary[rng.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ")
}

// slowSets have no layout, so the careful reader takes each record.
var slowSets = []dataset{
	movesSet,
	{"worded.jsonl", 10, format{name: "prompts whose words vary", answered: true, write: func(dst []byte, id int, r *record) []byte {
		rng := rand.New(rand.NewPCG(uint64(id), 7))
		return fmt.Appendf(dst, `{"prompt": "%s:\n%s\n%s.", "answer": "%s"}`+"\n", someWords(rng, 26), r.givens, someWords(rng, 8), r.solution)
	}}},
	{"tagged.xml", 10, format{name: "elements with varying children", head: "<book>\n", tail: "</book>\n", write: func(dst []byte, id int, r *record) []byte {
		rng := rand.New(rand.NewPCG(uint64(id), 7))
		dst = fmt.Appendf(dst, `<game id="%d"><note>%s</note><puzzle>%s</puzzle>`, id, someWords(rng, 8), r.givens)
		for range rng.IntN(5) {
			dst = fmt.Appendf(dst, "<tag>%s</tag>", someWords(rng, 2))
		}
		return append(dst, "</game>\n"...)
	}}},
	{"pack.yaml", 40, format{name: "records", answered: true, write: func(dst []byte, id int, r *record) []byte {
		return fmt.Appendf(dst, "- id: %d\n  puzzle: \"%s\"\n  solution: \"%s\"\n", id, r.givens, r.solution)
	}}},
}

var diagonalGrid = testkit.Parse(testkit.Classic(), "439268175276315894518497263397524618865139742124786359741852936983641527652973481")

// sizedSet has puzzles and answers of a shape, each from one grid under a random symmetry.
func sizedSet(shape testkit.Shape, shorter int) dataset {
	full, size := testkit.Solved(testkit.Rand(1), shape), shape.Size()
	return dataset{fmt.Sprintf("pairs%d.csv", size), shorter, format{
		name: fmt.Sprintf("%dx%[1]d puzzles and answers", size), answered: true, head: "puzzle,solution\n",
		write: func(dst []byte, id int, _ *record) []byte {
			rng := rand.New(rand.NewPCG(uint64(id), 6))
			return appendClued(dst, rng, full.Shuffle(rng).Relabel(rng))
		},
	}}
}

// appendClued appends a row of two fifths of a grid's cells, and the grid.
func appendClued(dst []byte, rng *rand.Rand, solution testkit.Board) []byte {
	return fmt.Appendf(dst, "%s,%s\n", solution.Keep(rng, 2*solution.Size()*solution.Size()/5), solution)
}
