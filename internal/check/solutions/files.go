package solutions

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/format/code"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/text"
)

// Files knows which files are one book, since their paths differ only in the words
// for puzzles and solutions: easy.txt and easy_solutions.txt, or puzzles/1.sdk and answers/1.sdk.
type Files struct{ byStem map[string]*volumes }

// The volumes of a book are its files.
type volumes struct {
	puzzles, solutions int
	left               int // to be read
	book               *Book
}

// NewFiles looks at the paths of all the files that are to be read.
func NewFiles(paths []string) Files {
	if !slices.ContainsFunc(paths, namesSolutions) {
		return Files{}
	}
	files := Files{map[string]*volumes{}}
	for _, path := range paths {
		if _, isCode := code.ByName(path); isCode { // Solution.java solves an exercise
			continue
		}
		stem := stemOf(path)
		if files.byStem[stem] == nil {
			files.byStem[stem] = new(volumes)
		}
		v := files.byStem[stem]
		if v.left++; namesSolutions(path) {
			v.solutions++
		} else {
			v.puzzles++
		}
	}
	return files
}

func namesSolutions(path string) bool { return names.NamesSolutions(filepath.ToSlash(path)) }

// stemOf returns the words of a path, without its extensions and the words for boards.
func stemOf(path string) string {
	folder, name := filepath.Split(filepath.Clean(path))
	for ext := filepath.Ext(name); text.Letters.HoldsAny([]byte(ext)); ext = filepath.Ext(name) {
		name = strings.TrimSuffix(name, ext)
	}
	isForBoards := func(word string) bool { return names.TitleOf(word).Only || names.NamesSolutions(word) }
	return strings.Join(slices.DeleteFunc(names.Words(folder+name), isForBoards), " ")
}

// Take returns the book that a file shares with others, or nil. It makes one with open.
func (f Files) Take(path string, open func() *Book) *Book {
	if _, isCode := code.ByName(path); isCode || f.byStem == nil {
		return nil
	}
	stem := stemOf(path)
	v := f.byStem[stem]
	if v == nil || v.puzzles == 0 || v.solutions == 0 {
		return nil
	}
	if v.book == nil {
		v.book = open()
		v.book.spansFiles = true
	}
	if v.left--; v.left == 0 {
		delete(f.byStem, stem)
	}
	return v.book
}
