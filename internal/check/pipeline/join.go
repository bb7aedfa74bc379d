package pipeline

import (
	"strings"

	"example.com/sudoku/internal/read/fastpath"
	"example.com/sudoku/internal/read/plan"
	"example.com/sudoku/internal/read/text"
)

// A join is the state of pairing on ids.
type join struct {
	joined    bool   // the inputs share an id
	unrelated bool   // they proved not to
	alone     int    // records with no partner
	keyField  string // of the answers, if that and not their id names the puzzle

	// Once ids and order disagree, the rest of the answers is held.
	held    []placed
	byID    map[string][]int
	waiting []placed // puzzles, until one shows that the ids are the same

	// Puzzles that have been graded, since more of their samples may follow.
	graded map[string]placed
}

// mostUnlike bounds the answers that are held while their ids look nothing like the puzzles'.
const mostUnlike = 1 << 15

// keyOf returns an id as it is compared: 7, "007" and 7.0 are one.
func keyOf(id string) string {
	whole := strings.TrimSuffix(id, ".0")
	if whole == "" || strings.Trim(whole, text.DigitChars) != "" {
		return id
	}
	return whole[min(len(whole)-1, len(whole)-len(strings.TrimLeft(whole, "0"))):]
}

// keyFieldOf returns the field with which an answer refers to its puzzle, or "".
func keyFieldOf(answer *plan.Record) string {
	for _, name := range []string{"problem_id", "question_id", "puzzle_id"} {
		if answer.Row.Member(name) != nil {
			return name
		}
	}
	return ""
}

// keyedAnswers allows no runs where the key is not the id, which is the only field that a run has.
type keyedAnswers struct {
	fastpath.Source
	idField            string
	isAsked, hasRecord bool
	needsRows          bool
}

func (k *keyedAnswers) AllowRuns() { k.isAsked = true }

func (k *keyedAnswers) Next() (fastpath.Item, error) {
	if k.isAsked && k.hasRecord && !k.needsRows {
		k.Source.AllowRuns()
	}
	item, err := k.Source.Next()
	if item.Roles != nil {
		k.idField = item.Roles.ID
	} else if item.Record != nil && !k.hasRecord {
		key := keyFieldOf(item.Record)
		k.hasRecord, k.needsRows = true, key != "" && key != k.idField
	}
	return item, err
}

// chooseKey prefers the field with which an answer refers to its puzzle to the answer's own id.
func (a *answers) chooseKey(puzzle, answer *plan.Record) {
	if a.joined = a.joined || a.reading.IDField != ""; a.joined || answer == nil || answer.Row == nil {
		return
	}
	if a.keyField = keyFieldOf(answer); puzzle.Row != nil && puzzle.Row.Member(a.keyField) != nil && puzzle.Row.Member(a.keyField).String() != puzzle.ID {
		a.keyField = "" // the puzzles have both, and go by the other
	}
}

func (a *answers) idOf(answer placed) string {
	if a.keyField != "" && answer.Row != nil {
		return answer.Row.Member(a.keyField).String()
	}
	return answer.ID
}

// isNext reports whether a puzzle's answer is the next one, once any further
// samples of earlier puzzles have been graded.
func (a *answers) isNext(puzzle placed) bool {
	for next := a.peek(); puzzle.ID != ""; next = a.peek() {
		switch {
		case next.Record == nil:
			return !a.joined
		case a.idOf(next) == "":
			return true
		case keyOf(a.idOf(next)) == keyOf(puzzle.ID):
			a.joined = true
			return true
		case !a.addSamples(next):
			return false
		}
		a.take()
	}
	return true
}

// remember keeps a puzzle that has got so many more samples.
func (a *answers) remember(puzzle placed, samples int) {
	if !a.joined || puzzle.ID == "" {
		return
	}
	if a.graded == nil {
		a.graded = map[string]placed{}
	}
	if puzzle.Raw = nil; a.feeder.run.opts.By == "" {
		puzzle.Row = nil
	}
	puzzle.EarlierSamples += samples
	a.graded[keyOf(puzzle.ID)] = puzzle
}

// addSamples grades the responses to a puzzle that has passed, and reports whether there is one.
func (a *answers) addSamples(answer placed) bool {
	puzzle, known := a.graded[keyOf(a.idOf(answer))]
	if known {
		a.pair(placed{puzzle.origin, new(*puzzle.Record)}, answer)
	}
	return known
}

func (a *answers) pairByID(puzzle placed) {
	if a.byID == nil {
		a.holdRest(puzzle.ID)
	}
	a.waiting = append(a.waiting, puzzle)
	switch a.joined = a.joined || !a.unrelated && a.byID[keyOf(puzzle.ID)] != nil; {
	case a.joined:
		a.joinWaiting()
	case a.unrelated:
		a.giveUpIDs()
	}
}

// holdRest indexes the answers that are left. Titles such as "Puzzle 1" and
// "Solution 1" are no reason to hold a long file that is only checked.
func (a *answers) holdRest(like string) {
	a.byID = map[string][]int{}
	mayJoin := a.joined || a.reading.Responses
	for next := a.take(); next.Record != nil; next = a.take() {
		if id := a.idOf(next); id != "" {
			a.byID[keyOf(id)] = append(a.byID[keyOf(id)], len(a.held))
			mayJoin = mayJoin || id[0] == like[0] || text.Digits[id[0]] && text.Digits[like[0]]
		}
		if a.feeder.run.opts.By == "" && a.keyField == "" {
			next.Row = nil
		}
		if a.held = append(a.held, next); !mayJoin && len(a.held) == mostUnlike {
			a.unrelated = true
			return
		}
	}
}

func (a *answers) nextInOrder() (next placed) {
	if len(a.held) == 0 {
		return a.take()
	}
	next, a.held = a.held[0], a.held[1:]
	return next
}

func (a *answers) giveUpIDs() {
	a.unrelated = true
	for _, puzzle := range a.waiting {
		a.pair(puzzle, a.nextInOrder())
	}
	a.waiting = nil
}

func (a *answers) joinWaiting() {
	for _, puzzle := range a.waiting {
		key := keyOf(puzzle.ID)
		switch earlier, known := a.graded[key]; {
		case len(a.byID[key]) > 0:
			a.pairHeld(puzzle, key)
		case known && earlier.Puzzle.Grid == puzzle.Puzzle.Grid: // a repeat, whose samples have been graded
		default:
			a.reportAlone(puzzle, puzzle.ID, "in "+a.feeder.run.opts.Answers.Name)
			a.pair(puzzle, placed{})
		}
	}
	a.waiting = a.waiting[:0]
}

// pairHeld gives a puzzle the first answer with its id, or every response with it.
func (a *answers) pairHeld(puzzle placed, key string) {
	a.pair(puzzle, a.takeHeld(key))
	for a.reading.Responses && len(a.byID[key]) > 0 {
		a.addSamples(a.takeHeld(key))
	}
}

func (a *answers) takeHeld(key string) placed {
	n := a.byID[key][0]
	answer := a.held[n]
	a.held[n], a.byID[key] = placed{}, a.byID[key][1:]
	return answer
}

func (a *answers) finishJoin() {
	for next := a.nextInOrder(); next.Record != nil || len(a.held) > 0; next = a.nextInOrder() {
		if next.Record != nil && !a.addSamples(next) {
			a.reportAlone(next, a.idOf(next), "among the puzzles")
		}
	}
}

func (a *answers) reportAlone(r placed, id, where string) {
	what := "a record with no id"
	if id != "" {
		what = "the id " + text.Quote(id)
	}
	a.alone++
	a.problem(r.origin, text.Errorf(text.ErrOption, r.Start, "%s has no partner %s", what, where))
}
