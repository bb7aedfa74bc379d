package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/find"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/source"
	"example.com/sudoku/internal/read/text"
)

const (
	stdinArgument = "-"
	stdinName     = "<stdin>"
	argumentName  = "<argument>"
)

// inputs opens the files of a job, and returns those of its boards.
func (j *job) inputs(paths []string) ([]pipeline.Input, error) {
	if err := j.Validate(); err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		paths = []string{stdinArgument}
	}
	if slices.Contains(paths, stdinArgument) && (j.answersPath == stdinArgument || slices.Contains(j.referencePaths, stdinArgument)) {
		return nil, errors.New("the puzzles and the answers, or the references, cannot both come from standard input")
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil {
			j.unpacking.Outputs = append(j.unpacking.Outputs, info)
		}
	}
	if j.answersPath != "" {
		j.Answers = new(j.open(j.answersPath))
	}
	for _, path := range j.referencePaths {
		j.Against = append(j.Against, j.open(path))
	}
	inputs := make([]pipeline.Input, len(paths))
	for i, path := range paths {
		inputs[i] = j.open(path)
	}
	return inputs, nil
}

func (j *job) open(path string) pipeline.Input {
	switch {
	case path == stdinArgument:
		return pipeline.InputOf(source.Stream(stdinName, os.Stdin, j.unpacking))
	case j.isBoard(path):
		return pipeline.InputOf(source.Stream(argumentName, strings.NewReader(path), j.unpacking))
	}
	files := source.Files(path, j.unpacking)
	if j.writesBoards { // which a pipe, as to tee or gzip, may put in this folder
		files = slices.Values(slices.Collect(files))
	}
	return pipeline.Input{Name: path, Files: files}
}

// isBoard reports whether an argument that names no file is a board, whole or
// damaged. A missing file whose name has a board in it is still missing.
func (j *job) isBoard(argument string) bool {
	if len(argument) < cells.ShortestBoard {
		return false
	}
	if _, err := os.Lstat(argument); err == nil {
		return false
	}
	settings, _ := cells.NewSettings(j.Shape, j.Symbols)
	d := find.New(settings).Board(&row.Value{Kind: row.Text, Text: []byte(argument)})
	hasExtension := len(filepath.Ext(argument)) > 1 && text.Letters.HoldsAll([]byte(filepath.Ext(argument)[1:])) && d.Size <= cells.ClassicSize
	return d.Present() && (d.Size != 0 || len(d.Signs) >= cells.ShortestBoard || d.Certain) && !hasExtension && (!d.Embedded || strings.Contains(argument, "://"))
}
