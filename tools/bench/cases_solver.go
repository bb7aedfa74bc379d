package main

import (
	"fmt"
	"slices"

	"example.com/sudoku/internal/testkit"
)

func uniqueRows(l *lab) (rows []row) {
	if len(l.corpora) == 0 {
		seeded := corpus{name: "seeded"}
		for r := range l.seededRecords(l.scaled(200_000), clean) {
			seeded.puzzles = append(seeded.puzzles, r.puzzle)
		}
		return corpusRows(l, seeded)
	}
	for _, c := range l.corpora {
		rows = append(rows, corpusRows(l, corpus{c.name, slices.Repeat(c.puzzles, max(1, l.repeats[c.name]))})...)
	}
	return rows
}

func corpusRows(l *lab, c corpus) []row {
	file, verify := l.writeFile(lines, properRecords(c.puzzles)), solutionVerifier(c.puzzles)
	var peers []*contender
	for _, peer := range l.peers {
		peers = append(peers, l.peer(peer, file, verify))
	}
	unique := l.check(file, asArgument, "--require", "unique", "-j", "1")
	rows := []row{newRow(fmt.Sprintf("%s, %s %s puzzles", unique.name, grouped(file.boards), c.name), unique, peers...)}
	if qqwing, installed := installedQqwing(); installed {
		const slowness = 50 // so it gets a random sample
		rng, few := testkit.Rand(3), make([]puzzle, 1+len(c.puzzles)/slowness)
		for i := range few {
			few[i] = c.puzzles[rng.IntN(len(c.puzzles))]
		}
		qqwing.name += " on " + grouped(len(few)) + " of them"
		rows = append(rows, newRow("The same", unique, l.peer(qqwing, l.writeFile(lines, properRecords(few)), solutionVerifier(few))))
	}
	// Peers print their solutions, which check does not.
	rows = append(rows, newRow("`solve -j 1` on the same", l.sudoku(file, asArgument, verify, "solve", "-j", "1"), peers...))

	// The first peer is the one that is a library too.
	library := func(work, function string, verify verifier) row {
		argv := []string{l.compile("library", "/tools/bench/library", "build"), function}
		return newRow(work, l.process(function, command{argv: argv, file: file, selfTimed: true, verify: verify}), peers[:min(1, len(peers))]...)
	}
	return append(rows,
		library("`Solutions(ctx, 2)` on the same, one at a time", "Solutions", verify),
		library("`CountEach` on the same", "CountEach", linesVerifier(slices.Repeat([]string{"1"}, file.boards)...)),
		library("`SolveEach` on the same", "SolveEach", verify),
	)
}

func variantRows(l *lab) []row {
	solver := l.function("The solver alone, proving minimal 9x9 variant puzzles unique", "/internal/engine/solver", "BenchmarkSolveMinimalVariant", "")
	return []row{newRow(solver.name, solver)}
}
