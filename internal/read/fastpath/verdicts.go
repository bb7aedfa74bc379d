package fastpath

import (
	"slices"

	"example.com/sudoku/internal/engine/kernel"
)

// judge runs the kernel on the records that were found, or on a copy of their cells if those stand apart.
func (f *found) judge() {
	first, n := f.family.models[0], len(f.starts)
	if f.puzzles.Text = f.text; f.family.isGathered {
		f.puzzles.Text = f.gathered
	}
	f.answers.Text, f.puzzles.Verdicts = f.puzzles.Text, slices.Grow(f.puzzles.Verdicts[:0], n)[:n]
	f.puzzles.kind, f.answers.kind = first.kind, first.kind
	if f.family.isMixed {
		f.judgeApart()
	} else {
		first.judge(&f.puzzles, f.answers.Starts, f.family)
	}
}

// judge gives boards of the model their verdicts.
func (m *model) judge(b *Boards, answers []uint32, of *family) {
	if b.NoneFull, b.AllFull = false, false; m.record.HasAnswer {
		m.kind.ScreenAnswers(b.Text, b.Starts, answers, b.Verdicts)
	} else if m.kind.Screen(b.Text, b.Starts, b.Verdicts); of.notesFullness {
		b.noteFullness()
	}
	switch {
	case of.onlyPasses, !m.kind.IsClassic():
		leaveFailures(b.Verdicts)
	case m.record.HasAnswer:
		var digits [boardLength]byte
		for i := leading(b.Verdicts, kernel.Fail); i < len(b.Verdicts); i += 1 + leading(b.Verdicts[i+1:], kernel.Fail) {
			if !kernel.Decode(&digits, (*[boardLength]byte)(b.At(i))) || !kernel.Decode(&digits, (*[boardLength]byte)(b.Text[answers[i]:])) {
				b.Verdicts[i] = kernel.NotCells
			}
		}
	}
}

// judgeApart judges the records of each model by themselves, and keeps only those that pass.
func (f *found) judgeApart() {
	some, noneFull := &f.some, true
	for number, m := range f.family.models {
		some.places, some.puzzles, some.answers = some.places[:0], some.puzzles[:0], some.answers[:0]
		for i, own := range f.numbers {
			if int(own) != number {
				continue
			}
			if some.places, some.puzzles = append(some.places, uint32(i)), append(some.puzzles, f.puzzles.Starts[i]); m.record.HasAnswer {
				some.answers = append(some.answers, f.answers.Starts[i])
			}
		}
		f.verdicts = slices.Grow(f.verdicts[:0], len(some.places))[:len(some.places)]
		boards := Boards{Text: f.puzzles.Text, Starts: some.puzzles, Verdicts: f.verdicts, kind: m.kind}
		m.judge(&boards, some.answers, f.family)
		for i, place := range some.places {
			f.puzzles.Verdicts[place] = f.verdicts[i]
		}
		noneFull = noneFull && (boards.NoneFull || m.record.HasAnswer || m.record.Further)
	}
	leaveFailures(f.puzzles.Verdicts)
	f.puzzles.NoneFull, f.puzzles.AllFull, f.sums = noneFull, false, f.sums[:0]
	var sum sums
	for _, number := range f.numbers {
		m := f.family.models[number]
		if f.sums = append(f.sums, sum); m == m.models[len(m.models)-1] {
			sum.lines, sum.skipped = sum.lines+uint32(m.lines), sum.skipped+uint32(m.skipped)
		}
		if m.record.HasAnswer {
			sum.answers++
		} else if m.record.Further {
			sum.further++
		}
	}
}
