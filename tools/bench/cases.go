package main

import "fmt"

const million = 1_000_000

// A benchCase is a group of rows that share their data and run in turns.
type benchCase struct {
	name        string
	table       *table
	rows        func(*lab) []row
	turnsPerRun int // many where a run is very short
}

func allCases() []benchCase {
	return []benchCase{
		{"text", datasetTable, textRows, 1},
		{"npy", datasetTable, npyRows, 1},
		{"parquet", datasetTable, parquetRows, 1},
		{"gzip", datasetTable, gzipRows, 1},
		{"flags", datasetTable, flagRows, 1},
		{"shapes", shapeTable, shapeRows(otherSets), 1},
		{"slow", shapeTable, shapeRows(slowSets), 1},
		{"lines", lineTable, lineRows, 1},
		{"formats", lineTable, formatRows, 1},
		{"start", lineTable, startRows, 40},
		{"growth-lines", growthTable, growthRows(lines, million), 1},
		{"growth-array", growthTable, growthRows(jsonArray, million/5), 1},
		{"growth-nested", growthTable, growthRows(nestedLines, million/20), 1},
		{"workers", workerTable, workerRows, 1},
		{"folder", workerTable, folderRows, 1},
		{"unique", solverTable, uniqueRows, 1},
		{"variants", solverTable, variantRows, 1},
		{"grade", gradeTable, gradeRows, 1},
		{"python", pythonTable, pythonRows, 1},
		{"equivalent", equivalentTable, equivalentRows, 1},
		{"canonical", equivalentTable, canonicalRows, 1},
		{"duplicates", matchTable, duplicateRows, 1},
		{"leaks", matchTable, leakRows, 1},
		{"library", libraryTable, libraryRows, 1},
		{"engines", engineTable, engineRows, 1},
	}
}

var clean faults

func libraryRows(l *lab) []row {
	bitmask := l.function("`reference.Bitmask`", "", "BenchmarkBitmask", "")
	hashSet := l.function("`reference.HashSet`", "", "BenchmarkHashSet", "")
	validEach := l.function("`ValidEach`", "", "BenchmarkValidEach", "")
	valid := l.function("`Board.Valid`", "", "BenchmarkValid", "")
	portable := l.function("`Board.Valid` with `purego`", "", "BenchmarkValid", "purego")
	return []row{
		newRow(validEach.name, validEach, bitmask),
		newRow(validEach.name, validEach, hashSet),
		newRow(valid.name, valid, bitmask),
		newRow(portable.name, portable, bitmask),
	}
}

func lineRows(l *lab) []row {
	file := l.seededFile(lines, 10*million, clean)
	few := l.seededFile(lines, 10*million, planting(0.01, conflict))
	half := l.seededFile(lines, 10*million, planting(0.5, conflict))
	work, check, wc := describe(file, lines), l.check(file, asArgument), l.wc(file, asArgument)
	check.name = "The clean file"
	return []row{
		newRow(work, check, wc),
		newRow("The same", check, l.cat(file)),
		newRow("The same with `-j 1`", l.check(file, asArgument, "-j", "1"), wc),
		newRow("The same, redirected to standard input", l.check(file, redirected), l.wc(file, redirected)),
		newRow("The same, piped from `cat`", l.check(file, piped), l.wc(file, piped)),
		newRow("The same with 1% conflicts, reported in full", l.check(few, asArgument), check),
		newRow("The same with 50% conflicts and `-q`", l.check(half, asArgument, "-q"), check),
	}
}

func formatRows(l *lab) []row {
	againstWc := func(format format, boards int, f faults, remark string, flags ...string) row {
		file := l.seededFile(format, boards, f)
		return newRow(describe(file, format)+remark, l.check(file, asArgument, flags...), l.wc(file, asArgument))
	}
	return []row{
		againstWc(crlfLines, 5*million, clean, ""),
		againstWc(ratedLines, 5*million, planting(1e-4, conflict, malformed), ": a header, ids, 1 bad row in 10,000"),
		// The few wrong answers prove that answers are verified.
		againstWc(csvRows, 3*million, planting(1e-6, wrongAnswer), ", answers verified", "-q"),
		againstWc(jsonLines, 5*million, clean, ""),
	}
}

func engineRows(l *lab) (rows []row) {
	file := l.seededFile(lines, million/2, planting(0.01, conflict))
	check := l.check(file, asArgument, "-q")
	for _, engine := range []string{"bitmask", "hashset"} {
		textbook := l.check(file, asArgument, "-q", "--engine", engine)
		textbook.name = code("--engine", engine)
		rows = append(rows, newRow(describe(file, lines)+", 1% conflicts, `-q`", check, textbook))
	}
	return rows
}

func workerRows(l *lab) []row {
	var puzzles []puzzle
	for r := range l.seededRecords(l.scaled(million), clean) {
		puzzles = append(puzzles, r.puzzle)
	}
	var rows []row
	twoAgainstOne := func(file *dataFile, records string, verify verifier, args ...string) {
		with := func(jobs string) *contender { return l.sudoku(file, asArgument, verify, append(args, "-j", jobs)...) }
		one, two := with("1"), with("2")
		one.name = code("-j", "1")
		rows = append(rows, newRow(fmt.Sprintf("%s, %s %s", two.name, grouped(file.boards), records), two, one))
	}
	for _, format := range []format{lines, titledGrids} {
		file := l.writeFile(format, properRecords(puzzles))
		twoAgainstOne(file, format.name, file.findingsVerifier(), "check", "--require", "unique")
		twoAgainstOne(file, format.name, solutionVerifier(puzzles), "solve")
	}
	moves := l.dataset(movesSet)
	twoAgainstOne(moves, movesSet.format.name, moves.findingsVerifier(), "check")
	return rows
}

func folderRows(l *lab) []row {
	folder := l.seededFolder(bareGrids, 20_000)
	one := l.check(folder, asArgument, "-j", "1")
	one.name = code("-j", "1")
	return []row{newRow("`check` on all cores, a folder of "+grouped(folder.boards)+" files of one grid", l.check(folder, asArgument), one)}
}

// growthRows show linear time and flat memory.
func growthRows(format format, boards int) func(*lab) []row {
	return func(l *lab) []row {
		small := l.seededFile(format, boards, clean)
		large := l.writeFile(format, l.seededRecords(10*small.boards, clean))
		return []row{newRow(describe(small, format), l.check(large, asArgument), l.check(small, asArgument))}
	}
}

func startRows(l *lab) []row {
	file := l.writeFile(lines, properRecords(l.seeds[:1]))
	return []row{newRow("`check`, one board", l.check(file, asArgument), l.emptyProgram(file))}
}

func describe(file *dataFile, format format) string {
	return fmt.Sprintf("`check`, %s %s", grouped(file.boards), format.name)
}
