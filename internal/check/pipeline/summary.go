package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/check/judge"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/grade/stats"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
)

// A Summary counts everything in a run, whether or not the sink saw it.
type Summary struct {
	Boards       int
	Verdicts     [judge.Verdicts]int
	Answers      int // that were checked
	SkippedLines int
	PassedOver   int // files in folders and archives that hold no board
	Problems     int
	Unreported   int // findings past Options.MaxFindings

	// Unread names the first mostUnread of what may hold boards and was not checked.
	Unread     []Unread
	MoreUnread int

	// With Options.Against: the boards of the references, and those that match one.
	HasReferences      bool
	References, Leaked int

	// Only is the result, evidence included, if there was just one board.
	Only *judge.Result

	Scores
	By     string
	Groups map[string]*Scores
	review review
}

const mostUnread = 1000

// An Unread is a field, a member or a file.
type Unread struct {
	Origin *judge.Origin
	row.Unread
}

// Scores count graded samples.
type Scores struct {
	Samples       int
	Outcomes      [judge.Outcomes]int
	Blanks, Right int
	Unmeasured    int // graded samples whose puzzle has no one solution to compare blanks with

	puzzles map[puzzle]int
	Tallies []stats.Tally // of each different puzzle
}

type puzzle struct {
	grid  sudoku.Grid
	rules sudoku.Rules
}

// Graded returns how many samples count toward the rates.
func (s *Scores) Graded() int {
	return s.Samples - s.Outcomes[judge.BadPuzzle] - s.Outcomes[judge.OtherRules]
}

func (s *Scores) add(r *judge.Result) {
	g := r.Grading
	s.Samples, s.Blanks, s.Right = s.Samples+1, s.Blanks+g.Blanks, s.Right+g.Right
	if s.Outcomes[g.Outcome]++; !g.Outcome.IsGraded() {
		return
	}
	if r.Verdict != judge.OK {
		s.Unmeasured++
	}
	if s.puzzles == nil {
		s.puzzles = map[puzzle]int{}
	}
	key := puzzle{r.Puzzle.Grid, r.Rules}
	n, seen := s.puzzles[key]
	if !seen {
		n, s.Tallies = len(s.Tallies), append(s.Tallies, stats.Tally{})
		s.puzzles[key] = n
	}
	if s.Tallies[n].Samples++; g.Outcome == judge.Correct {
		s.Tallies[n].Correct++
	}
}

// NoGroup is the group of a record that lacks what the others are grouped by.
const NoGroup = "(none)"

func (s *Summary) addGrade(r *judge.Result) {
	s.review.add(r)
	if s.add(r); s.By == "" {
		return
	}
	group := groupOf(r, s.By)
	if s.Groups[group] == nil {
		s.Groups[group] = new(Scores)
	}
	s.Groups[group].add(r)
}

func groupOf(r *judge.Result, by string) string {
	switch {
	case by == "clues" && r.Err == nil:
		return strconv.Itoa(cells.Givens(r.Puzzle.Grid))
	case by == "size" && r.Err == nil:
		return strconv.Itoa(r.Puzzle.Grid.Size())
	}
	var found []*row.Value
	if r.Row != nil {
		found = r.Row.Find(by)
	}
	switch {
	case len(found) == 0 && by == "file" && r.AnswerOrigin != nil:
		return runOf(r.AnswerOrigin)
	case len(found) == 0 && by == "file":
		return runOf(r.Origin)
	case len(found) == 0:
		return NoGroup
	}
	// A field within a list of samples goes with its own.
	v := found[0]
	if len(found) == len(r.Responses) {
		v = found[r.Grading.Sample-r.EarlierSamples-1]
	}
	return cmp.Or(labelOf(v), NoGroup)
}

// runOf names the file that a sample is from. The members of an Inspect log are one run.
func runOf(origin *judge.Origin) string {
	if origin.Member == "" || logs.IsSample(origin.Member) {
		return origin.File
	}
	return origin.File + "/" + origin.Member
}

// labelOf returns a scalar, or the scalars of a list such as one of tags.
func labelOf(v *row.Value) string {
	if v.Kind != row.List {
		return v.String()
	}
	labels := make([]string, len(v.Items))
	for i := range v.Items {
		labels[i] = labelOf(&v.Items[i])
	}
	return strings.Join(labels, ",")
}

// GroupNames returns the groups with numbers first, in their order.
func (s *Summary) GroupNames() []string {
	return slices.SortedFunc(maps.Keys(s.Groups), func(a, b string) int {
		x, notX := strconv.ParseFloat(a, 64)
		y, notY := strconv.ParseFloat(b, 64)
		switch {
		case notX == nil && notY == nil:
			return cmp.Or(cmp.Compare(x, y), strings.Compare(a, b))
		case notX == nil:
			return -1
		case notY == nil:
			return 1
		}
		return strings.Compare(a, b)
	})
}
