package tester

import (
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnEndlessLoopIsShownAfterTheFailuresBeforeIt(t *testing.T) {
	t.Parallel()
	const source = "func isValidSudoku(board [][]byte) bool { for board[0][0] == '2' {}; return board[0][0] != '1' }"
	r := File{Path: write(t, filepath.Join(t.TempDir(), "loop.go"), source)}.Test(t.Context(), Options{Cells: Auto, Timeout: 2 * time.Second})
	wantLine(t, r, "wrong: isValidSudoku says false*The run ended after 3 of 5,900 boards, and 2 of those are wrong.")
	if _, loop, _ := strings.Cut(r.Text(false), "gives no answer within 2s"); !strings.Contains(loop, "[][]byte{{'2','.',") {
		t.Errorf("got\n%s", r.Text(false))
	}
}

func TestSlowAnswersEndTheRunWithoutBlamingABoard(t *testing.T) {
	t.Parallel()
	answers := 0
	end, _ := watch(t.Context(), nil, 50*time.Millisecond, func() int { answers++; return answers })
	if end != (ending{outOfTime: true}) {
		t.Errorf("got %+v", end)
	}
}
