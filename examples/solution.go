//go:build ignore

// This validator passes both of the exercise's examples, and is wrong.
// Try: sudoku test examples/solution.go
package solution

func isValidSudoku(board [][]byte) bool {
	for i := range 9 {
		var row, column, box [256]int
		for j := range 9 {
			row[board[i][j]]++
			column[board[j][i]]++
			box[board[i/3*3+j/3][i/3*3+j%3]]++
		}
		for digit := '1'; digit <= '9'; digit++ {
			if row[digit] > 1 || column[digit] > 1 || box[digit] > 1 {
				return false
			}
		}
	}
	return true
}
