package main

import (
	"bufio"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/testkit"
	"example.com/sudoku/scan"
)

const (
	cells       = 81
	seedCount   = 8192 // too many for a branch predictor to learn
	fewestClues = 25
)

// A line is a board as 81 characters, with '.' for a blank.
type line [cells]byte

func lineOf(board fmt.Stringer) line { return line([]byte(board.String())) }

func (l line) String() string { return string(l[:]) }

func (l line) board() testkit.Board { return testkit.Parse(testkit.Classic(), l.String()) }

// A puzzle has exactly one solution.
type puzzle struct{ givens, solution line }

// A corpus is a list of puzzles to prove unique.
type corpus struct {
	name    string
	puzzles []puzzle
}

// seededPuzzles clears the cells of random solutions for as long as each stays the only one.
func seededPuzzles(ctx context.Context, count int) ([]puzzle, error) {
	rng := testkit.Rand(1)
	puzzles := make([]puzzle, count)
	for i := range puzzles {
		solution := lineOf(testkit.Solved(rng, testkit.Classic()))
		givens, clues := solution, cells
		for _, cell := range rng.Perm(cells) {
			givens[cell] = '.'
			solutions, err := sudoku.MustParse(givens.String()).Solutions(ctx, 2)
			if err != nil {
				return nil, err
			}
			if len(solutions) > 1 {
				givens[cell] = solution[cell]
			} else if clues--; clues == fewestClues {
				break
			}
		}
		puzzles[i] = puzzle{givens, solution}
	}
	return puzzles, nil
}

// A relabelling maps each character of a line to another.
type relabelling [256]byte

// nthRelabelling returns a different one for each n below 9 factorial.
func nthRelabelling(n int) *relabelling {
	names, unused := &relabelling{'.': '.'}, []byte("123456789")
	for digit := '1'; digit <= '9'; digit++ {
		pick := n % len(unused)
		names[digit], n = unused[pick], n/len(unused)
		unused = slices.Delete(unused, pick, pick+1)
	}
	return names
}

func (r *relabelling) apply(l line) line {
	for i, character := range l {
		l[i] = r[character]
	}
	return l
}

// readPuzzles reads and solves a corpus. The oracle confirms each solution, since peers are held to it.
func readPuzzles(ctx context.Context, path string) (puzzles []puzzle, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	buffered := bufio.NewReader(file)
	var text io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		if text, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	for reader := scan.NewReader(text); ; {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return puzzles, nil
		} else if err != nil {
			return nil, err
		} else if record.Err != nil {
			return nil, record.Err
		}
		board, classic := record.Puzzle.Grid.Board()
		solutions, err := board.Solutions(ctx, 2)
		if err != nil {
			return nil, err
		}
		if !classic || len(solutions) != 1 {
			return nil, fmt.Errorf("line %d is no 9x9 puzzle with one solution", record.Start.Line)
		}
		p := puzzle{lineOf(board), lineOf(solutions[0])}
		if !p.keepsGivens() || !p.solution.board().Solved() {
			return nil, fmt.Errorf("wrong answer: the library solves line %d as %v", record.Start.Line, p.solution)
		}
		puzzles = append(puzzles, p)
	}
}

func (p puzzle) keepsGivens() bool {
	for i, given := range p.givens {
		if given != '.' && given != p.solution[i] {
			return false
		}
	}
	return true
}

func (p puzzle) clues() int { return cells - strings.Count(p.givens.String(), ".") }
