package tester

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// suppliedImports need no import, as on the exercise's site.
var suppliedImports = strings.Fields(`bufio bytes cmp container/heap container/list errors fmt log maps math math/big math/bits
	math/rand os reflect regexp slices sort strconv strings sync time unicode`)

// buildGo compiles the file as a library, so that its own main is never run.
func buildGo(ctx context.Context, dir, file string, names []string) ([]string, error) {
	program, err := findProgram("go")
	if err != nil {
		return nil, err
	}
	source, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	body := afterPackageClause(filepath.Base(file), source)
	export, err := exportFunction(body, names)
	if err != nil {
		return nil, err
	}
	goTool := func(args ...string) (ending, error) {
		cmd := exec.Command(program, args...)
		cmd.Dir = dir
		// Build for this machine, and download nothing.
		cmd.Env = append(cmd.Environ(), "GOOS=", "GOARCH=", "GOFLAGS=", "GO111MODULE=on", "GOWORK=off", "GOTOOLCHAIN=local", "GOPROXY=off",
			"CGO_ENABLED=0", "GOTMPDIR="+dir)
		return supervise(ctx, cmd, 5*time.Minute, func() int { return 0 }) // a first build compiles the standard library
	}
	// The runner is a library's client, in a module of the installed Go version.
	_, err = goTool("mod", "init", "runner")
	if err := errors.Join(err, copyRunner("runner.go.txt", filepath.Join(dir, "main.go")), os.Mkdir(filepath.Join(dir, "solution"), 0o700)); err != nil {
		return nil, err
	}
	for header := "package solution"; ; {
		if err := os.WriteFile(filepath.Join(dir, "solution", "solution.go"), []byte(header+body+export), 0o600); err != nil {
			return nil, err
		}
		end, err := goTool("build", "-buildvcs=false", "-ldflags=-s -w", "-o", "runner.exe")
		if err != nil || end.clean {
			return []string{filepath.Join(dir, "runner.exe")}, err
		}
		before := header
		for _, pkg := range suppliedImports {
			if clause := fmt.Sprintf("; import %q", pkg); strings.Contains(end.stderr, ": undefined: "+path.Base(pkg)+"\n") && !strings.Contains(header, clause) {
				header += clause
			}
		}
		if header == before {
			return nil, fmt.Errorf("it does not compile: %s", firstCompilerError(end))
		}
	}
}

func firstCompilerError(end ending) string {
	for line := range strings.Lines(end.stderr) {
		if !strings.HasPrefix(line, "#") {
			return shorten(strings.TrimPrefix(line, "solution"+string(filepath.Separator)))
		}
	}
	return end.message
}

// afterPackageClause returns the source in a form that can follow another
// package clause, and in which errors keep their places.
func afterPackageClause(name string, source []byte) string {
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	file := token.NewFileSet().AddFile(name, -1, len(source))
	var s scanner.Scanner
	s.Init(file, source, nil, 0)
	start, first, _ := s.Scan()
	separator := ";"
	if first == token.PACKAGE {
		pos, _, pkg := s.Scan()
		start, separator = pos+token.Pos(len(pkg)), ""
	}
	at := file.Position(start)
	return fmt.Sprintf("%s/*line %s:%d:%d*/%s", separator, name, at.Line, at.Column, source[at.Offset:])
}

// exportFunction returns the code by which the runner gets the first of the names that is declared.
func exportFunction(body string, names []string) (string, error) {
	source := "package solution" + body
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return "", fmt.Errorf("it does not compile: %w", err)
	}
	var declared []string
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ValueSpec:
			declared = append(declared, node.Names[0].Name)
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv.NumFields() == 1 {
				owner := node.Recv.List[0].Type
				name = strings.TrimLeft(source[owner.Pos()-file.FileStart:owner.End()-file.FileStart], "* ") + "." + name
			}
			declared = append(declared, name)
		case *ast.File, *ast.GenDecl:
			return true
		}
		return false
	})
	for _, name := range names {
		if slices.Contains(declared, name) {
			value := name
			if owner, method, ok := strings.Cut(name, "."); ok {
				value = "new(" + owner + ")." + method
			}
			return fmt.Sprintf("\nfunc FunctionUnderTest() (string, interface{}) { return %q, %s }\n", name, value), nil
		}
	}
	return "", errNoFunction
}
