package kernel

import "testing"

func completesPlainly(puzzle, answer *[81]byte) bool {
	isBlank := func(cell byte) bool { return cell == '.' || cell == '0' }
	for i, given := range puzzle {
		if isBlank(answer[i]) || !isBlank(given) && given != answer[i] {
			return false
		}
	}
	return true
}

func TestCompletesWithEveryPairOfSignsInEveryCell(t *testing.T) {
	const signs = ".0123456789"
	solved := solvedText(1)
	for _, others := range [][81]byte{solved, filledWith('.'), filledWith('0')} {
		for cell := range solved {
			for _, given := range []byte(signs) {
				for _, answered := range []byte(signs) {
					puzzle, answer := others, solved
					puzzle[cell], answer[cell] = given, answered
					if got := Completes(&puzzle, &answer); got != completesPlainly(&puzzle, &answer) || got != completesPortable(&puzzle, &answer) {
						t.Fatalf("Completes(%s, %s) = %v", puzzle, answer, got)
					}
				}
			}
		}
	}
}
