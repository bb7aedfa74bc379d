package web

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/check/pipeline"
	"example.com/sudoku/internal/check/style"
	"example.com/sudoku/internal/read/source"
)

const (
	defaultName = "<body>"
	// longestValue keeps a name, which every object repeats, from swelling the reply.
	longestValue = 1024
	// longestMap has room for the labels of 25x25 as parted numbers.
	longestMap = 4096
)

// settings are what the query of a request asks for.
type settings struct {
	pipeline.Options
	name                                   string // stands in the reply, and is never opened
	partial, withAnswers, withRaw, failing bool
	unpacking                              source.Options
	quoter                                 *quoter // of the body, with withRaw
}

// parseSettings refuses whatever it would otherwise have to ignore: a misspelt
// "require" must not pass boards that were never searched.
func parseSettings(rawQuery string, accepted []string) (settings, error) {
	s := settings{name: defaultName}
	s.NoPreviews = true
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return s, fmt.Errorf("the query is malformed: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if _, err := pipeline.Choose(name, accepted); err != nil {
			return s, fmt.Errorf("unknown parameter %.40q: %w", name, err)
		}
		if len(query[name]) > 1 && name != "exclude" {
			return s, fmt.Errorf("parameter %s is given more than once", name)
		}
		for _, value := range query[name] {
			if err := s.set(name, value); err != nil {
				return s, fmt.Errorf("invalid value %.40q for parameter %s: %w", value, name, err)
			}
		}
	}
	if s.Match != "" && query.Get("duplicates") == "false" {
		return s, errors.New("parameter match looks for duplicates, which duplicates=false forbids")
	}
	if (query.Has("box") || query.Has("symbols")) && (query.Has("size_boxes") || query.Has("size_symbols")) {
		return s, errors.New("parameters box and symbols set the size of every board, which size_boxes and size_symbols leave open")
	}
	return s, s.Validate()
}

func (s *settings) set(name, value string) (err error) {
	longest := longestValue
	if name == "regions" {
		longest = longestMap
	}
	if value == "" || len(value) > longest {
		return fmt.Errorf("want 1 to %d bytes", longest)
	}
	switch name {
	case "require":
		s.Require, err = pipeline.Choose(value, judge.Requirements())
	case "duplicates":
		s.Duplicates, err = parseBool(value)
	case "strict":
		s.Strict, err = parseBool(value)
	case "match":
		s.Match, err = pipeline.Choose(value, pipeline.Matches())
	case "clues":
		s.Clues, err = style.ParseClues(value)
	case "symmetry":
		s.Symmetry, err = style.ParseSymmetry(value)
	case "rules":
		err = s.AddNames(value)
	case "regions":
		err = s.AddRegions(value)
	case "exclude":
		err = s.unpacking.AddExclude(value)
	case "by":
		s.By = value
	case "budget":
		if s.Budget, err = strconv.ParseInt(value, 10, 64); err != nil || s.Budget < 1 {
			err = errors.New("want a whole number from 1")
		}
	case "format":
		s.Format, err = pipeline.Choose(value, pipeline.Formats())
	case "box":
		s.Shape, err = sudoku.ParseShape(value)
	case "symbols":
		s.Symbols = value
	case "size_boxes":
		s.SizeShapes, err = parseShapes(value)
	case "size_symbols":
		s.SizeSymbols = value
	case "puzzle_field":
		s.PuzzleField = value
	case "answer_field":
		s.AnswerField = value
	case "id_field":
		s.IDField = value
	case "with_answers":
		s.withAnswers, err = parseBool(value)
	case "with_raw":
		s.withRaw, err = parseBool(value)
	case "failing":
		s.failing, err = parseBool(value)
	case "verbose":
		s.Verbose, err = parseBool(value)
	case "shifted_tokens":
		s.unpacking.ShiftedTokens, err = parseBool(value)
	case "name":
		s.name = value
	case "partial":
		s.partial, err = parseBool(value)
	}
	return err
}

func parseShapes(list string) (shapes []sudoku.Shape, _ error) {
	for word := range strings.SplitSeq(list, ",") {
		shape, err := sudoku.ParseShape(strings.TrimSpace(word))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(shapes, func(other sudoku.Shape) bool { return other.Size() == shape.Size() }) {
			return nil, fmt.Errorf("there are two shapes for boards of %dx%[1]d", shape.Size())
		}
		shapes = append(shapes, shape)
	}
	return shapes, nil
}

func parseBool(value string) (bool, error) {
	_, err := pipeline.Choose(value, []string{"true", "false"})
	return value == "true", err
}
