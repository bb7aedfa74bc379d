package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/sudoku/internal/testkit"
)

// spell writes a line of 81 cells in the way that a letter stands for.
func spell(way, board string) string {
	rows := func(cells, between string) (rows []string) {
		for row := range slices.Chunk(strings.Split(cells, ""), 9) {
			rows = append(rows, strings.Join(row, between))
		}
		return rows
	}
	zeros := strings.ReplaceAll(board, ".", "0")
	return map[string]string{
		"":  board,
		"z": zeros,
		"f": strings.Join(rows(zeros, ","), ","),
		"g": strings.Join(rows(board, ""), "\n"),
		"s": strings.Join(rows(board, " "), "\n"),
		"c": strings.Join(rows(zeros, ","), "\n"),
		"i": "      " + strings.Join(rows(board, ""), "\n      "),
		"n": "[[" + strings.Join(rows(zeros, ", "), "], [") + "]]",
	}[way]
}

func TestLayoutsKeepPuzzlesWithTheirAnswers(t *testing.T) {
	rng := testkit.Rand(1)
	boards := map[string]string{"W": testkit.Solved(rng, testkit.Classic()).String()}
	for _, n := range "012345678" {
		solution := testkit.Solved(rng, testkit.Classic())
		boards["S"+string(n)], boards["P"+string(n)] = solution.String(), solution.Keep(rng, 32).String()
	}
	archive, err := txtar.ParseFile("testdata/layouts.txt")
	if err != nil || len(archive.Files) == 0 {
		t.Fatalf("no layouts: %v", err)
	}
	mark, path := regexp.MustCompile(`@([a-z]?)([PS]\d|W)`), filepath.Join(t.TempDir(), "boards")
	for _, file := range archive.Files {
		text := mark.ReplaceAllStringFunc(string(file.Data), func(s string) string {
			parts := mark.FindStringSubmatch(s)
			return spell(parts[1], boards[parts[2]])
		})
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		heading := strings.Split(file.Name, " | ")
		isRefused := strings.Contains(heading[0], "is not read")
		cmd := command(t, "sudoku", append([]string{"check", "--quiet", path}, heading[1:]...)...)
		if output, _ := cmd.CombinedOutput(); !strings.Contains(string(output), heading[0]) || (cmd.ProcessState.ExitCode() == 2) != isRefused {
			t.Errorf("%s\ngave %s\nwant %s", file.Data, output, heading[0])
		}
	}
}
