package fastpath

import (
	"slices"

	"example.com/sudoku/internal/engine/kernel"
)

// judge runs the kernel on the records that were found, or on a copy of their cells if those stand apart.
func (f *found) judge() {
	first, n := f.family.layouts[0], len(f.starts)
	if f.puzzles.Text = f.text; f.family.isGathered {
		f.gather()
	}
	f.answers.Text, f.puzzles.Verdicts = f.puzzles.Text, slices.Grow(f.puzzles.Verdicts[:0], n)[:n]
	f.puzzles.kind, f.answers.kind = first.kind, first.kind
	if f.family.isMixed {
		f.judgeApart()
	} else {
		first.judge(&f.puzzles, f.answers.Starts)
	}
}

// judge gives boards of the layout their verdicts.
func (l *layout) judge(b *Boards, answers []uint32) {
	if b.NoneFull, b.AllFull = false, false; l.model.HasAnswer {
		l.kind.ScreenAnswers(b.Text, b.Starts, answers, b.Verdicts)
	} else if l.kind.Screen(b.Text, b.Starts, b.Verdicts); l.notesFullness {
		b.noteFullness()
	}
	switch {
	case l.model.InCode:
		b.leaveSparse()
		fallthrough
	case l.needsValid, !l.kind.IsClassic():
		leaveFailures(b.Verdicts)
	case l.model.HasAnswer:
		var digits [boardLength]byte
		for i := leading(b.Verdicts, kernel.Fail); i < len(b.Verdicts); i += 1 + leading(b.Verdicts[i+1:], kernel.Fail) {
			if !kernel.Decode(&digits, (*[boardLength]byte)(b.At(i))) || !kernel.Decode(&digits, (*[boardLength]byte)(b.Text[answers[i]:])) {
				b.Verdicts[i] = kernel.NotCells
			}
		}
	}
}

// judgeApart judges the records of each layout by themselves, and keeps only those that pass.
func (f *found) judgeApart() {
	some, noneFull := &f.some, true
	for number, l := range f.family.layouts {
		some.places, some.puzzles, some.answers = some.places[:0], some.puzzles[:0], some.answers[:0]
		for i, own := range f.numbers {
			if int(own) != number {
				continue
			}
			if some.places, some.puzzles = append(some.places, uint32(i)), append(some.puzzles, f.puzzles.Starts[i]); l.model.HasAnswer {
				some.answers = append(some.answers, f.answers.Starts[i])
			}
		}
		f.verdicts = slices.Grow(f.verdicts[:0], len(some.places))[:len(some.places)]
		boards := Boards{Text: f.puzzles.Text, Starts: some.puzzles, Verdicts: f.verdicts, kind: l.kind}
		l.judge(&boards, some.answers)
		for i, place := range some.places {
			f.puzzles.Verdicts[place] = f.verdicts[i]
		}
		noneFull = noneFull && (boards.NoneFull || l.model.HasAnswer)
	}
	leaveFailures(f.puzzles.Verdicts)
	f.puzzles.NoneFull, f.puzzles.AllFull, f.sums = noneFull, false, f.sums[:0]
	var sum sums
	for _, number := range f.numbers {
		l := f.family.layouts[number]
		if f.sums, sum.lines, sum.skipped = append(f.sums, sum), sum.lines+uint32(l.lines), sum.skipped+uint32(l.skipped); l.model.HasAnswer {
			sum.answers++
		}
	}
}
