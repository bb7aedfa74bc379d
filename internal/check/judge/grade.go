package judge

import (
	"example.com/sudoku"
	"example.com/sudoku/internal/grade/logs"
	"example.com/sudoku/internal/grade/response"
	"example.com/sudoku/internal/read/cells"
)

// An Outcome is the grade of one response.
type Outcome uint8

// The outcomes, in the order in which they are listed.
const (
	Correct Outcome = iota
	NoAnswer
	HasBlanks
	ChangedGiven
	HasConflict
	BadPuzzle
	OtherRules // that cannot be checked
	Outcomes   // how many there are
)

func (o Outcome) String() string {
	return [...]string{"correct", "no-answer", "incomplete", "changed-given", "conflict", "bad-puzzle", "undecided"}[o]
}

// IsGraded reports whether an outcome counts toward the rates.
func (o Outcome) IsGraded() bool { return o < BadPuzzle }

// A Grading is how one sample fared.
type Grading struct {
	Outcome Outcome
	Message string // why there is NoAnswer

	// Sample counts from 1 among the record's Samples.
	Sample, Samples int

	Reply    sudoku.Grid // the final answer
	HasReply bool

	// AnswersAnother says that the reply is to some other board of the prompt.
	AnswersAnother bool

	// Of a puzzle with one solution: its blank cells, and how many are right.
	Blanks, Right int
}

// gradeAll makes a result of each sample. Their puzzles have been searched.
func (j *Judge) gradeAll(b *Batch) {
	puzzles, next := append(j.ungraded[:0], b.results...), 0
	b.results = b.results[:0]
	for i := range b.items {
		for ; next < b.items[i].results; next++ {
			r := puzzles[next]
			for n := range max(1, len(r.Responses)) {
				r.Grading = &Grading{Sample: r.EarlierSamples + n + 1, Samples: r.EarlierSamples + max(1, len(r.Responses))}
				b.results = append(b.results, r)
				j.grade(&b.results[len(b.results)-1])
			}
		}
		b.items[i].results = len(b.results)
	}
	clear(puzzles)
	j.ungraded = puzzles
}

func (j *Judge) grade(r *Result) {
	g := r.Grading
	switch {
	case r.Undecided != "" && r.Err == nil:
		g.Outcome, g.Message = OtherRules, r.Undecided
		return
	case r.Verdict == Malformed || r.Verdict == Conflict || r.Verdict == Unsolvable:
		g.Outcome = BadPuzzle
		return
	}
	said := ""
	if len(r.Responses) > 0 {
		if v := r.Responses[g.Sample-r.EarlierSamples-1]; v.IsScalar() {
			said = v.View(&j.said)
		} else {
			said = logs.Text(v)
		}
	}
	reply, err := response.FinalAnswer(said, &r.Puzzle, response.Auto)
	if g.Reply, g.HasReply = reply, err == nil; err != nil {
		g.Outcome, g.Message = NoAnswer, err.Error()
	}
	if r.Verdict == OK {
		g.scoreBlanks(r.Puzzle.Grid, r.Solutions[0])
	}
	if g.HasReply {
		g.Outcome, r.Faults, r.Cells = OutcomeOf(r.Rules, r.Puzzle.Grid, g.Reply)
	}
	if r.Prompt != nil && len(r.Faults.Changed) > 0 {
		g.AnswersAnother = response.AnswersAnother(r.Prompt.String(), &r.Puzzle, g.Reply)
	}
}

// OutcomeOf judges an answer of the puzzle's shape. It returns all that is wrong
// with it, and the cells that the outcome is about.
func OutcomeOf(rules sudoku.Rules, puzzle, answer sudoku.Grid) (Outcome, sudoku.AnswerCheck, []sudoku.Cell) {
	faults, err := rules.CheckAnswer(puzzle, answer)
	switch {
	case err != nil:
		return NoAnswer, faults, nil
	case faults.Correct():
		return Correct, faults, nil
	case cells.Givens(answer) < answer.Size()*answer.Size():
		return HasBlanks, faults, blanksOf(answer)
	case len(faults.Changed) > 0:
		return ChangedGiven, faults, faults.Changed
	}
	return HasConflict, faults, CellsOf(faults.Conflicts)
}

// scoreBlanks counts a proper puzzle's blanks, and those that the reply has right.
func (g *Grading) scoreBlanks(puzzle, solution sudoku.Grid) {
	var rooms [3]digits
	right, reply := solution.AppendDigits(rooms[0][:0]), g.Reply.AppendDigits(rooms[1][:0])
	for i, given := range puzzle.AppendDigits(rooms[2][:0]) {
		g.Blanks += isZero(given)
		if g.HasReply {
			g.Right += isZero(given | (reply[i] ^ right[i]))
		}
	}
}

// isZero returns 1 or 0 with no branch, since blanks fall at random.
func isZero(b byte) int { return int((uint32(b) - 1) >> 31) }
