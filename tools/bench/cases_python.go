package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// pythonRows time the package's check in a training loop, where half the answers are wrong.
func pythonRows(l *lab) (rows []row) {
	if l.lacks(l.python, "--python", "the Python package") {
		return nil
	}
	// Beside the script, the package is laid out as pip installs it in a folder.
	script := l.script("batches.py")
	l.compile(filepath.Join("bin", "sudoku"), "/cmd/sudoku", "build")
	l.step(func() error {
		root, err := exec.CommandContext(l.ctx, "go", "list", "-m", "-f", "{{.Dir}}", module).Output()
		if err != nil {
			return err
		}
		return os.CopyFS(l.path("sudoku_check"), os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "python", "sudoku_check")))
	})
	const largest = 16_384
	pairs := format{write: func(dst []byte, _ int, r *record) []byte {
		return append(append(r.appendGivens(dst), r.solution[:]...), r.verdict[0])
	}}
	file := l.writeFile(pairs, l.seededRecords(max(1, int(3*l.scale))*largest, planting(0.5, wrongAnswer)))
	for _, batch := range []int{64, 768, largest} {
		side := func(name, function string) *contender {
			return l.process(name, command{
				argv: []string{l.python, script, function, strconv.Itoa(batch)}, file: file, selfTimed: true,
				verify: linesVerifier(fmt.Sprint(file.verdicts[ok], " pass, 0 misjudged")),
			})
		}
		work := fmt.Sprintf("`check`, batches of %s puzzles with answers as int64 arrays", grouped(batch))
		rows = append(rows, newRow(work, side("sudoku_check", "package"), side("Ten lines of numpy", "numpy")))
	}
	return rows
}
