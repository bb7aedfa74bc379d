//go:build !(amd64 || arm64) || purego

package kernel

func valid(cells *[81]byte) bool { return validPortable(cells) }

func decode(digits, text *[81]byte) bool { return decodePortable(digits, text) }

func validEach(boards [][81]byte, results []bool) { validEachPortable(boards, results) }

func screen(text []byte, starts []uint32, verdicts []Verdict) {
	screenPortable(text, starts, verdicts)
}

func screenAnswers(text []byte, puzzles, answers []uint32, verdicts []Verdict) {
	screenAnswersPortable(text, puzzles, answers, verdicts)
}

func compareGroups(_, _ []byte, _, _ []uint32, _ []Verdict) (done int) { return 0 }

func encode(text, numbers []byte, zero byte) bool { return encodePortable(text, numbers, zero) }
