package api

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "example.com/sudoku"

// A package may import those of its own layer and of the ones before. It is in the
// last layer that has a folder around it; "." is the root package alone.
var layers = [][]string{
	{"internal/engine", "internal/work"},
	{"."},
	{"internal/read", "reference"},
	{"internal/grade/logs", "internal/grade/response", "internal/grade/stats"},
	{"internal/check"},
	{"internal/grade/reward", "internal/write"},
	{"internal/bridge"},
	{"internal/web", "scan"},
	{"internal/tester"}, // after the server, which must never run anyone's code
	{"cmd", "examples"},
	{"tools", "internal/api", "internal/storetest", "internal/testkit"},
}

func isWithin(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return pkg == folder || strings.HasPrefix(pkg, folder+"/") })
}

func layerOf(pkg string) int {
	for n, folders := range slices.Backward(layers) {
		if isWithin(pkg, folders...) {
			return n
		}
	}
	return -1
}

// importsOf returns what the code of each folder imports on any system, tests apart.
// The module's own packages go by their folders.
func importsOf(t *testing.T) (own, foreign map[string][]string) {
	t.Helper()
	own, foreign = map[string][]string{}, map[string][]string{}
	root := filepath.Join("..", "..")
	err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != root && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case filepath.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go"):
			return nil
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(strings.TrimPrefix(filepath.ToSlash(file), "../../"))
		for _, spec := range parsed.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if host, _, _ := strings.Cut(imported, "/"); isWithin(imported, module) {
				own[pkg] = append(own[pkg], path.Join(".", imported[len(module):]))
			} else if strings.Contains(host, ".") {
				foreign[pkg] = append(foreign[pkg], imported)
			}
		}
		return nil
	})
	if err != nil || len(own["."]) == 0 {
		t.Fatalf("found no root package: %v", err)
	}
	return own, foreign
}

func TestImportsPointOneWay(t *testing.T) {
	const formats = "internal/read/format"
	own, _ := importsOf(t)
	for pkg, imports := range own {
		for _, imported := range slices.Compact(slices.Sorted(slices.Values(imports))) {
			switch {
			case layerOf(pkg) < 0 || layerOf(imported) < 0:
				t.Errorf("%s imports %s, and one of them is in no layer", pkg, imported)
			case layerOf(imported) > layerOf(pkg):
				t.Errorf("%s imports %s, which is in a later layer", pkg, imported)
			case pkg == "scan" && !isWithin(imported, ".", "internal/read", "internal/grade/logs"):
				t.Errorf("scan imports %s, but may only read", imported)
			case isWithin(pkg, formats) && strings.HasPrefix(imported, formats+"/") && !isWithin(imported, pkg):
				t.Errorf("%s imports another format, %s", pkg, imported)
			case isWithin(pkg, formats) && isWithin(imported, "internal/read/plan", "internal/read/walk"):
				t.Errorf("%s imports %s, but a format knows nothing of roles", pkg, imported)
			}
		}
	}
}

func TestTheRootPackageNeedsOneOtherModule(t *testing.T) {
	own, foreign := importsOf(t)
	for needed := []string{"."}; len(needed) > 0; needed = needed[1:] {
		needed = append(needed, own[needed[0]]...)
		for _, imported := range foreign[needed[0]] {
			if imported != "golang.org/x/sys/cpu" {
				t.Errorf("the root package needs %s, through %s", imported, needed[0])
			}
		}
	}
}
