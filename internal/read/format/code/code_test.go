package code_test

import (
	"testing"

	"example.com/sudoku/internal/read/format"
	"example.com/sudoku/internal/read/format/code"
	"example.com/sudoku/internal/testkit/formattest"
)

// What a board called b gives: as one string, as lines, as row strings and as rows of numbers.
const (
	flat    = `b="$P"`
	lines   = `b="\n$P9«@\n»"`
	strs    = `b=[$P9«"@" »]`
	numbers = `b=[$P_«[@] »]`
)

// programs checks the cases as files of a name.
func programs(t *testing.T, file string, cases []formattest.Case) {
	t.Helper()
	dialect, ok := code.ByName(file)
	if !ok {
		t.Fatalf("%s is not known as source code", file)
	}
	t.Run(file, func(t *testing.T) {
		formattest.Syntax(func(s *format.Stream) { code.Program(s, dialect) }).Check(t, cases)
	})
}

func TestPython(t *testing.T) {
	programs(t, "a.py", []formattest.Case{
		{"escapes", `b = '\n$P9«@\n»'`, lines},
		{"escaped digits", `b = "\x35\u0033` + formattest.Puzzle[2:] + `"`, flat},
		{"triple quotes", "b = '''\n$P9«@\n»'''\n", lines},
		{"raw", `b = r"$P\n"`, `b="$P\\n"`},
		{"side by side", "b = (\n$P9«  '@'  # row\n»)\n", flat},
		{"continued lines", "b = \"\\\n$P9«@\\\n»\"\n", flat},
		{"NumPy", "b = np.array([\n$P,«  [@],\n»])\n", numbers},
		{"tuples with a type", "b: Grid = ($P,«(@),\n»)\n", numbers},
		{"dictionary", "b = {'puzzle': '$P', 'solution': '$S'}\n", `b={puzzle:"$P" solution:"$S"}`},
		{"floor division is no comment", "n = 81 // 9; b = '$P'\n", flat},
		{"quote in a comment", "# it's\nb = '$P'\n", flat},
		{"two statements", "b = '$P'\nc = '$S'\n", flat + `; c="$S"`},
		{"code", "for i in range(9):\n    x[i] = (i // 3) * 3 + 1\n", ""},
	})
}

func TestJavaScriptAndTypeScript(t *testing.T) {
	for _, file := range []string{"a.js", "a.ts"} {
		programs(t, file, []formattest.Case{
			{"template", "const b = `\n$P9«@\n»`;\n", lines},
			{"joined", "let b = $P9«'@' +\n» '';\n", flat},
			{"nested", "export const b = [\n$P,«  [@], // row\n»];\n", numbers},
			{"object", "const b = {id: 7, puzzle: \"$P\"};\n", `b={id:7 puzzle:"$P"}`},
			{"no semicolons", "const b = '$P'\nconst c = '$S'\n", flat + `; c="$S"`},
			{"quote in a regular expression", "s.split(/['\"]/); const b = '$P';\n", flat},
			{"private field is no comment", "class A { #b = '$P'; }\n", flat},
		})
	}
	programs(t, "a.tsx", []formattest.Case{{"type", "const b: number[][] = [$P,«[@],\n»];\n", numbers}})
}

func TestJava(t *testing.T) {
	programs(t, "A.java", []formattest.Case{
		{"in a class", "class A {\n  static int[][] b = new int[][] {\n$P,«    {@},\n»  };\n}\n", numbers},
		{"text block", "String b = \"\"\"\n$P9«@\n»\"\"\";\n", lines},
		{"joined", "String b = \"\"\n$P9«  + \"@\" /* row */\n»;\n", flat},
		{"characters", "char[] b = {$P1«'@', »};\n", `b=[$P1«"@" »]`},
		{"quote as a character", "char q = '\"'; String b = \"$P\";\n", flat},
		{"code", "class A {\n  int f(int r) { return g[r / 3 * 3 + 1][2]; }\n}\n", ""},
	})
}

func TestCAndCPlusPlus(t *testing.T) {
	for _, file := range []string{"a.c", "a.cpp"} {
		programs(t, file, []formattest.Case{
			{"array", "#define N 9\nint b[N][N] = {\n$P,«  {@}, /* row */\n»};\n", numbers},
			{"side by side", "const char *b =\n$P9«  \"@\"\n»;\n", flat},
			{"row strings", "char b[9][10] = {$P9«\"@\", »};\n", strs},
			{"octal escape", `char *b = "\065` + formattest.Puzzle[1:] + `";`, flat},
		})
	}
	programs(t, "a.cc", []formattest.Case{
		{"raw", "auto b = R\"x(\n$P9«@\n»)x\";\n", lines},
		{"vector", "std::vector<std::vector<int>> b = {$P,«{@},\n»};\n", numbers},
	})
}

func TestCSharp(t *testing.T) {
	programs(t, "A.cs", []formattest.Case{
		{"verbatim", "var b = @\"\n$P9«@\n»\";\n", lines},
		{"verbatim backslash", `var d = @"c:\"; var b = "$P";`, flat},
		{"raw", "var b = \"\"\"\n$P9«@\n»\"\"\";\n", lines},
		{"rectangular array", "int[,] b = new int[9, 9] {\n$P,«  { @ },\n»};\n", numbers},
	})
}

func TestGo(t *testing.T) {
	programs(t, "a.go", []formattest.Case{
		{"raw", "package a\n\nconst b = `\n$P9«@\n»`\n", lines},
		{"raw backslash", "var d = `\\`\nvar b = \"$P\"\n", flat},
		{"array", "func f() {\n\tb := [9][9]int{\n$P,«\t\t{@},\n»\t}\n\tsolve(b)\n}\n", numbers},
		{"joined", "var b = $P9«\"@\" +\n»\"\"\n", flat},
		{"struct", "var b = level{Puzzle: \"$P\", Solution: \"$S\"}\n", `b={Puzzle:"$P" Solution:"$S"}`},
	})
}

func TestRust(t *testing.T) {
	programs(t, "a.rs", []formattest.Case{
		{"raw", "let b = r#\"\n$P9«@\n»\"#;\n", lines},
		{"several lines", "let b = \"\n$P9«@\n»\";\n", lines},
		{"continued lines", "let b = \"\\\n$P9«    @\\\n»\";\n", flat},
		{"lifetime", "const b: &'static str = \"$P\"; fn f<'a>() {}\n", flat},
		{"typed array", "let b: [[u8; 9]; 9] = [$P,«[@],\n»];\n", numbers},
		{"macros", "let b = vec![$P,«vec![@],\n»];\n", numbers},
	})
}

func TestKotlin(t *testing.T) {
	programs(t, "A.kt", []formattest.Case{
		{"raw", "val b = \"\"\"\n$P9«@\n»\"\"\".trimIndent()\n", lines},
		{"calls", "val b = arrayOf(\n$P,«  intArrayOf(@),\n»)\n", numbers},
		{"row strings", "val b: List<String> = listOf($P9«\"@\", »)\n", strs},
	})
}

func TestSwift(t *testing.T) {
	programs(t, "A.swift", []formattest.Case{
		{"several lines", "let b = \"\"\"\n$P9«@\n»\"\"\"\n", lines},
		{"raw", `let b = #"$P\n"#`, `b="$P\\n"`},
		{"typed array", "let b: [[Int]] = [\n$P,«  [@],\n»]\n", numbers},
	})
}

func TestDart(t *testing.T) {
	programs(t, "a.dart", []formattest.Case{
		{"raw triple quotes", "const b = r'''\n$P9«@\n»''';\n", lines},
		{"side by side", "final b =\n$P9«  '@'\n»;\n", flat},
		{"typed list", "final b = <List<int>>[\n$P,«  [@],\n»];\n", numbers},
	})
}

func TestLua(t *testing.T) {
	programs(t, "a.lua", []formattest.Case{
		{"long brackets", "local b = [==[\n$P9«@\n»]==]\n", lines},
		{"joined", "local b = $P9«'@' ..\n»''\n", flat},
		{"tables", "local b = {\n$P,«  {@}, -- it's a row\n»}\n", numbers},
		{"length is no comment", "n = #t; b = '$P'\n", flat},
	})
}

func TestACommentIsARowOfItsOwn(t *testing.T) {
	for file, comments := range map[string][]string{"a.py": {"#$P"}, "a.c": {"//$P", "/*$P*/"}, "a.lua": {"--$P", "--[[$P]]"}} {
		dialect, _ := code.ByName(file)
		for _, comment := range comments {
			rows := formattest.Syntax(func(s *format.Stream) { code.Program(s, dialect) }).Rows(comment + "\nb = \"$S\"\n")
			if len(rows) != 2 || !rows[0].InComment || rows[1].InComment || !rows[1].InCode || rows[1].String() != formattest.Solution {
				t.Errorf("%s in %s: got %+v", comment, file, rows)
			}
		}
	}
}

func TestPastedLiterals(t *testing.T) {
	formattest.Loose(code.New).Check(t, []formattest.Case{
		{"assigned", "b = [$P,«[@],\n»]\n", numbers},
		{"NumPy's print", "[$P_«[@]\n »]\n", `[$P_«[@] »]`},
		{"among prose", "Try this one, please\n\n\n{$P,«{@},\n»};\nGood luck\n", `skipped 1; [$P_«[@] »]; skipped 14`},
		{"a row, a section and a link", "[5, 3, 0, 0]\n[Some words]\n[text](link)\n", "skipped 1; skipped 2; skipped 3"},
	})
}

func TestOnlyAProgramStartsAsOne(t *testing.T) {
	for line, want := range map[string]bool{
		"import sys": true, "package main": true, "def solve(board):": true, "const b = [": true, "from a import b": true,
		"import these puzzles with care": false, "let us begin": false, "id,puzzle": false, formattest.Puzzle: false,
	} {
		if _, got := code.ByStart([]byte(line)); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestEscapesOfOneLanguage(t *testing.T) {
	rest := formattest.Puzzle[2:]
	programs(t, "a.rs", []formattest.Case{{"braces", `let b = "\u{35}\u{33}` + rest + `";`, flat}})
	programs(t, "a.lua", []formattest.Case{
		{"decimal", `b = "\53\051` + rest + `"`, flat},
		{"continued", "b = \"53\\z\n  " + rest + `"`, flat},
	})
	programs(t, "a.cpp", []formattest.Case{{"digit separator", `int n = 1'000; auto b = "$P"; char c = 'x';`, flat}})
}

func TestWaysToWriteRows(t *testing.T) {
	programs(t, "a.cpp", []formattest.Case{
		{"double braces", "Grid b = {{\n$P,«{{@}},\n»}};\n", numbers},
		{"macros", "#define A \\\n$P9«\"@\" \\\n»\n#define B \"$S\"\n", `"$P"; "$S"`},
	})
}
