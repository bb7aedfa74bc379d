package suite

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/sudoku"
)

// Each word of a group is put in the place of each other one.
var interchangeable = []string{
	"+ - * / % << >> & | ^ &^", "== != < <= > >=", "&& ||", "= |= &= ^= +=",
	"true false", "continue break", "row column box digit", "rows columns boxes", "uint16 uint8",
}

// mutations returns the source with one small change each, by a description of the change.
func mutations(t *testing.T, name, source string) map[string]string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	changed := map[string]string{}
	// In a form, # stands for the old text.
	replace := func(from, to token.Pos, forms ...string) {
		start, end := files.Position(from), files.Position(to).Offset
		for _, form := range forms {
			old := source[start.Offset:end]
			text := strings.ReplaceAll(form, "#", old)
			if text != old {
				changed[fmt.Sprintf("%s: %q to %q", start, old, text)] = source[:start.Offset] + text + source[end:]
			}
		}
	}
	swap := func(at token.Pos, word string) {
		for _, group := range interchangeable {
			if words := strings.Fields(group); slices.Contains(words, word) {
				replace(at, at+token.Pos(len(word)), words...)
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.BinaryExpr:
			swap(n.OpPos, n.Op.String())
			replace(n.Pos(), n.End(), types.ExprString(n.X), types.ExprString(n.Y))
		case *ast.AssignStmt:
			swap(n.TokPos, n.Tok.String())
			replace(n.Pos(), n.End(), "")
		case *ast.ExprStmt:
			replace(n.Pos(), n.End(), "")
		case *ast.BranchStmt:
			swap(n.Pos(), n.Tok.String())
		case *ast.Ident:
			swap(n.Pos(), n.Name)
		case *ast.BasicLit:
			replace(n.Pos(), n.End(), "(# + 1)", "(# - 1)")
		case *ast.IndexExpr:
			replace(n.Index.Pos(), n.Index.End(), "# + 1", "# - 1", "# % 8", "# / 2", "0")
		case *ast.RangeStmt:
			replace(n.X.Pos(), n.X.End(), "#[1:]", "#[:8]")
		}
		return true
	})
	return changed
}

func compiles(source string) bool {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err == nil {
		_, err = new(types.Config).Check("", files, []*ast.File{file}, nil)
	}
	return err == nil
}

// randomBoards owes nothing to the suite: parts of a grid, and up to three digits anywhere.
func randomBoards() string {
	random := rand.New(rand.NewPCG(3, 4))
	var lines strings.Builder
	for range 20000 {
		cells, signs := []byte(empty), random.Perm(9)
		for _, place := range random.Perm(81)[:random.IntN(1+random.IntN(82))] {
			cells[place] = digits[signs[solution[place]-'1']]
		}
		for range random.IntN(4) {
			cells[random.IntN(81)] = digits[random.IntN(9)]
		}
		fmt.Fprintln(&lines, string(cells), sudoku.MustParse(string(cells)).Valid())
	}
	return lines.String()
}

// A mutant that passes the suite must be right on random boards too.
func TestEveryMutantThatDiffersIsCaught(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	var suite strings.Builder
	for _, c := range Cases() {
		fmt.Fprintln(&suite, c.Board, c.Valid)
	}
	program := read("testdata/mutants.go.txt")
	declared, count := regexp.MustCompile(`\b(HashSet|Bitmask|setsBy)\b`), 0
	for _, function := range []string{"HashSet", "Bitmask"} {
		name := strings.ToLower(function) + ".go"
		for change, source := range mutations(t, name, read("../../../reference/"+name)) {
			if compiles(source) {
				count++
				program += declared.ReplaceAllString(strings.TrimPrefix(source, "package reference"), fmt.Sprint("${1}", count))
				program += fmt.Sprintf("func init() { mutants[%q] = %s%d }\n", change, function, count)
			}
		}
	}
	dir := t.TempDir()
	for name, text := range map[string]string{"main.go": program, "suite.txt": suite.String(), "random.txt": randomBoards()} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "go", "run", "main.go")
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	fates := map[string]int{}
	for line := range strings.Lines(string(output)) {
		fate, _, _ := strings.Cut(line, " ")
		if fates[fate]++; fate != "caught" {
			t.Log(strings.TrimSpace(line))
		}
	}
	if t.Log(count, "mutants:", fates); fates["caught"]+fates["same"] != count || fates["caught"] < 200 {
		t.Error("a mutant escaped, or too few were made")
	}
}
