package reward

// credit is the share of a puzzle's blanks that an answer fills as a solution
// does, less the share that it fills otherwise. So a guess that is no better
// than a coin earns nothing.
func credit(puzzle, answer, solution []byte) float64 {
	blanks, points := 0, 0
	for i, given := range puzzle {
		if given != 0 {
			continue
		}
		if blanks++; answer[i] == solution[i] {
			points++
		} else if answer[i] != 0 {
			points--
		}
	}
	return float64(max(0, points)) / float64(max(1, blanks))
}
