package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// A review is what all the grades of a run show of whether the right things were graded.
type review struct {
	sources map[string]plan.Source // by their paths

	// Of the answers to prompts: those to the board that was taken, and to another.
	ownBoard, otherBoard int

	// Of the answers that were paired by order: those that solve some other puzzle, and the rest.
	strangers, fitting int
	isByOrder          bool

	harmless int // problems that leave the rates right
}

func (v *review) add(r *judge.Result) {
	if v.sources == nil {
		v.sources = map[string]plan.Source{}
	}
	if source := r.Source; len(r.Responses) > 0 {
		known, isKnown := v.sources[source.Path]
		source.IsOutput, source.IsLikeKey = source.IsOutput || known.IsOutput, source.IsLikeKey && (known.IsLikeKey || !isKnown)
		if !isKnown || source != known {
			v.sources[source.Path] = source
		}
	}
	if g := r.Grading; g.Outcome == judge.ChangedGiven && 2*len(r.Faults.Changed) > cells.Givens(r.Puzzle.Grid) && len(r.Faults.Conflicts) == 0 {
		v.strangers++
	} else if g.HasReply {
		v.fitting++
	}
	if g := r.Grading; g.AnswersAnother {
		v.otherBoard++
	} else if g.HasReply && r.Prompt != nil && len(r.Faults.Changed) == 0 {
		v.ownBoard++
	}
}

// doubt returns why the grades can give no figure, or nil.
func (v *review) doubt() error {
	paths := slices.Sorted(maps.Keys(v.sources))
	key := slices.IndexFunc(paths, func(path string) bool { return v.sources[path].IsLikeKey })
	switch {
	case len(paths) == 0:
		return errors.New("no puzzle has a response; name its field with --answer-field")
	case !slices.ContainsFunc(paths, func(path string) bool { return v.sources[path].IsOutput }):
		return fmt.Errorf("the field %s holds no board and no sentence, so it is no model's output; name the response with --answer-field", text.Quote(paths[0]))
	case key >= 0 && len(paths) > 1:
		return fmt.Errorf("some records have only %s, which may be their key, and others %s; name the response with --answer-field, or leave files out with --exclude",
			text.Quote(paths[key]), text.Quote(paths[(key+1)%len(paths)]))
	case v.isByOrder && v.strangers > v.fitting:
		return errors.New("paired by order, most responses solve other puzzles than their own; give both inputs ids, or put them in one order")
	case v.otherBoard > v.ownBoard:
		return errors.New("cannot tell which board of a prompt is its puzzle: the responses answer another than the last; give the puzzles a field named puzzle")
	}
	return nil
}

// reviewGrades ends a run whose grades have all been delivered.
func (f *feeder) reviewGrades(origin *judge.Origin) {
	f.run.mu.Lock()
	s := &f.run.summary
	if f.answers != nil && len(s.review.sources) > 0 {
		s.review.harmless, s.review.isByOrder = f.answers.alone, !f.answers.joined
	}
	doubt, isNew := s.review.doubt(), s.HasRates() && s.Samples > 0
	f.run.mu.Unlock()
	if doubt != nil && isNew {
		f.problem(origin, doubt)
		f.drain(never)
	}
}

// HasRates reports whether the figures of a run are of the right samples, and of them all.
// A puzzle with no partner counts as unanswered, and does not change that.
func (s *Summary) HasRates() bool { return s.Problems == s.review.harmless }
