package main

// The values of kernel.Verdict. Pass is 0.
const (
	fail     = 1
	notCells = 2
)

const startSize = 4 // a uint32

func validGroup(m machine) {
	m.routine("validGroup", signature{pointers: []string{"boards", "results"}}, func() {
		boards := boardList{m.argument("boards"), boardLen, func(entry address) address { return entry }}
		repeats, _ := findRepeats(stage(m, boards), false)

		one := splat(m, "one", 1)
		m.store(m.argument("results"), m.do(xor, m.do(minimum, repeats, one), one))
		m.returnNothing()
	})
}

func screenGroup(m machine, name string) {
	sig := signature{texts: []string{"text"}, pointers: []string{"starts", "verdicts"}, returnsBool: true}
	m.routine(name, sig, func() {
		repeats, strays := findRepeats(stage(m, textBoards(m, "starts")), true)

		m.store(m.argument("verdicts"), m.do(maximum,
			m.do(minimum, repeats, splat(m, "fail", fail)),
			m.do(minimum, strays, splat(m, "notCells", notCells))))
		m.returnTrue()
	})
}

func screenAnswersGroup(m machine) {
	sig := signature{texts: []string{"text"}, pointers: []string{"puzzles", "answers", "verdicts"}, returnsBool: true}
	m.routine("screenAnswersGroup", sig, func() {
		puzzles, answers, verdicts := m.argument("puzzles"), m.argument("answers"), m.argument("verdicts")
		m.store(verdicts, splat(m, "zero", 0))
		// A solved board keeps its own givens.
		m.unlessEqual(puzzles, answers, func() { markPairs(m, puzzles, answers, verdicts, 0, keptGivens) })
		unsolved := findUnsolved(stage(m, textBoards(m, "answers")))

		verdicts = m.argument("verdicts")
		m.store(verdicts, m.do(minimum, m.do(or, unsolved, verdicts), splat(m, "fail", fail)))
		m.returnTrue()
	})
}

func compareGroup(m machine) {
	sig := signature{texts: []string{"puzzleText", "answerText"}, pointers: []string{"puzzles", "answers", "verdicts"}, returnsBool: true}
	m.routine("compareGroup", sig, func() {
		markPairs(m, m.argument("puzzles"), m.argument("answers"), m.argument("verdicts"), 1, completedCells)
		verdicts := m.argument("verdicts")
		m.store(verdicts, m.do(minimum, verdicts, splat(m, "fail", fail)))
		m.returnTrue()
	})
}

// markPairs sets a mark to nonzero where a mask of a puzzle and its answer is not
// all set. It leaves the three addresses past the group.
func markPairs(m machine, puzzles, answers, marks address, answerText int, mask func(m machine, puzzle, answer address) vec) {
	const unroll = 4
	m.comment("Compare each puzzle with its answer.")
	m.repeat(m.width()/unroll, func() {
		for i := range unroll {
			puzzle, answer := m.boardAt(0, puzzles.plus(i*startSize)), m.boardAt(answerText, answers.plus(i*startSize))
			m.storeAnyClear(marks.plus(i), mask(m, puzzle, answer))
		}
		m.advance(puzzles, unroll*startSize)
		m.advance(answers, unroll*startSize)
		m.advance(marks, unroll)
	})
}

// textBoards lists the boards of the text by an argument that holds their starts.
func textBoards(m machine, starts string) boardList {
	return boardList{m.argument(starts), startSize, func(start address) address { return m.boardAt(0, start) }}
}

// encodeGroup takes eight vectors of numbers.
func encodeGroup(m machine) {
	m.routine("encodeGroup", signature{pointers: []string{"text", "numbers", "zero"}, returnsBool: true}, func() {
		text, numbers, zero := m.argument("text"), m.argument("numbers"), m.loadByte(m.argument("zero"))
		zeroDigit, nine := m.hold(splat(m, "zeroDigit", '0')), m.hold(splat(m, "nine", 9))
		highest := nine
		for i := range 8 {
			digits := m.do(subtract, numbers.plus(i*m.width()), zero)
			highest = m.do(maximum, highest, digits)
			m.store(text.plus(i*m.width()), m.do(add, digits, zeroDigit))
		}
		m.returnAllSet(m.do(equal, highest, nine))
	})
}
