//go:build (amd64 || arm64) && !purego

package kernel

// The assembly takes one group of boards a call, a board in each of its lanes.
// That keeps loops and tails in Go, and lets the scheduler in between groups.

//go:noescape
func validVector(cells *[81]byte) bool

//go:noescape
func decodeVector(digits, text *[81]byte) bool

//go:noescape
func encodeGroup(text, numbers *[8 * lanes]byte, zero *byte) bool

//go:noescape
func validGroup(boards *[lanes][81]byte, results *[lanes]bool)

// screenGroup returns false, without reading the board, if a start is out of range.
//
//go:noescape
func screenGroup(text []byte, starts *[lanes]uint32, verdicts *[lanes]Verdict) bool

// screenAnswersGroup returns false as screenGroup does.
//
//go:noescape
func screenAnswersGroup(text []byte, puzzles, answers *[lanes]uint32, verdicts *[lanes]Verdict) bool

// compareGroup returns false as screenGroup does.
//
//go:noescape
func compareGroup(puzzleText, answerText []byte, puzzles, answers *[lanes]uint32, verdicts *[lanes]Verdict) bool

func valid(cells *[81]byte) bool {
	if useVector {
		return validVector(cells)
	}
	return validPortable(cells)
}

func decode(digits, text *[81]byte) bool {
	if useVector {
		return decodeVector(digits, text)
	}
	return decodePortable(digits, text)
}

func encode(text, numbers []byte, zero byte) bool {
	const group = 8 * lanes
	all, n := true, 0
	for ; useVector && n+group <= len(text); n += group {
		all = encodeGroup((*[group]byte)(text[n:n+group]), (*[group]byte)(numbers[n:n+group]), &zero) && all
	}
	return encodePortable(text[n:], numbers[n:], zero) && all
}

func validEach(boards [][81]byte, results []bool) {
	if !useVector {
		validEachPortable(boards, results)
		return
	}
	for len(boards) >= lanes {
		validGroup((*[lanes][81]byte)(boards), (*[lanes]bool)(results))
		boards, results = boards[lanes:], results[lanes:]
	}
	for i := range boards {
		results[i] = validVector(&boards[i])
	}
}

func screen(text []byte, starts []uint32, verdicts []Verdict) {
	if !useVector {
		screenPortable(text, starts, verdicts)
		return
	}
	for len(starts) >= lanes {
		mustFit(screenGroup(text, (*[lanes]uint32)(starts), (*[lanes]Verdict)(verdicts)))
		starts, verdicts = starts[lanes:], verdicts[lanes:]
	}
	if len(starts) > 0 {
		var tail [lanes]Verdict
		group := padded(starts)
		mustFit(screenGroup(text, &group, &tail))
		copy(first(verdicts, len(starts)), tail[:])
	}
}

func screenAnswers(text []byte, puzzles, answers []uint32, verdicts []Verdict) {
	if !useVector {
		screenAnswersPortable(text, puzzles, answers, verdicts)
		return
	}
	for len(puzzles) >= lanes {
		mustFit(screenAnswersGroup(text, (*[lanes]uint32)(puzzles), (*[lanes]uint32)(answers), (*[lanes]Verdict)(verdicts)))
		puzzles, answers, verdicts = puzzles[lanes:], answers[lanes:], verdicts[lanes:]
	}
	if n := len(puzzles); n > 0 {
		var tail [lanes]Verdict
		puzzleGroup, answerGroup := padded(puzzles), padded(first(answers, n))
		mustFit(screenAnswersGroup(text, &puzzleGroup, &answerGroup, &tail))
		copy(first(verdicts, n), tail[:])
	}
}

// compareGroups compares as many whole groups of pairs as it can, and returns how many pairs.
func compareGroups(puzzleText, answerText []byte, puzzles, answers []uint32, verdicts []Verdict) (done int) {
	for ; useVector && len(puzzles)-done >= lanes; done += lanes {
		mustFit(compareGroup(puzzleText, answerText, (*[lanes]uint32)(puzzles[done:]), (*[lanes]uint32)(answers[done:]), (*[lanes]Verdict)(verdicts[done:])))
	}
	return done
}

// padded fills up a group with the start 0, which is in range if any start is.
func padded(starts []uint32) (group [lanes]uint32) {
	copy(group[:], starts)
	return group
}

// first is s[:n], but panics if s is too short, whatever its capacity.
func first[T any](s []T, n int) []T {
	return s[:n:len(s)]
}

func mustFit(inRange bool) {
	if !inRange {
		panic("kernel: a board runs past the end of the text")
	}
}
