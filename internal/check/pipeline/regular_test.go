package pipeline

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"

	"example.com/sudoku/internal/testkit"
)

// A regularFile is one that people have. In its row, # is the row's number, P its
// puzzle, Z that with zeros, S its solution and R a rating. The words after a $
// lay a board out; see regularRow.written.
type regularFile struct {
	head, row, between, tail string
	lead                     int // rows that are read before runs can begin, if they are many
}

var regularTexts = map[string]regularFile{
	"lines":             {row: "P\n"},
	"counted lines":     {head: "1000\r\n# title\r\n", row: "Z\r\n"},
	"hashed lines":      {row: "0ab# Z  R\n"},
	"commented lines":   {row: "P # tier #\n"},
	"colons":            {row: "P:#:S\n"},
	"headless csv":      {row: "P,name #,R\n"},
	"headless tsv":      {row: "#\tP\tS\n"},
	"links":             {row: "https://example.com/?bd=Z\n"},
	"pairs":             {head: "quizzes,solutions\n", row: "Z,S\n"},
	"rated pairs":       {head: "id,puzzle,solution,clues,difficulty\n", row: "#,P,S,25,R\n"},
	"prose":             {head: "puzzle,solutions,label,source\n", row: "P,1,R,the ordinary set of the daily paper in its issue #\n"},
	"no answers":        {head: "puzzle,solution,result\n", row: "P,,R\n"},
	"semicolons":        {head: "\ufeffanswer;rating;question;\r\n", row: "S;R;P;\r\n"},
	"quoted ids":        {head: "\"id\",\"puzzle\"\n", row: "\"row, #\",\"P\"\n"},
	"quoted lines":      {row: "\"P\"\n"},
	"quoted fields":     {head: "id,puzzle,solution,note,source\r\n", row: `"#","P","S","a ""good"" one","rated, R"` + "\r\n"},
	"json lines":        {row: `{"puzzle":"P"}` + "\n"},
	"rated json lines":  {row: `{"id": #, "solution": "S", "puzzle": "Z", "rating": R, "source": "set #"}` + "\n"},
	"nested rows":       {row: `{"id": "p#", "puzzle": $nested, "solution": $nestedKey}` + "\n"},
	"nested objects":    {row: `{"meta": {"id": #, "tags": ["daily", "easy"]}, "game": {"puzzle": "P", "solution": "S"}}` + "\n"},
	"json on one line":  {head: "[", row: `{"id":#,"puzzle":"P","solution":"S"}`, between: ",", tail: "]", lead: 1280},
	"json strings":      {head: "[", row: `"P"`, between: ", ", tail: "]\n", lead: 1280},
	"indented json":     {head: "[\n", row: "  {\n    \"id\": #,\n    \"puzzle\": \"P\",\n    \"solution\": \"S\"\n  }", between: ",\n", tail: "\n]\n", lead: 1280},
	"json pack":         {head: "{\"version\": 2, \"levels\": [\n", row: ` {"name": "level #", "puzzle": "Z"}`, between: ",\n", tail: "\n]}\n", lead: 1280},
	"yaml":              {head: "levels:\n", row: "  - id: #\n    puzzle: \"P\"\n    solution: \"S\"\n"},
	"plain yaml":        {row: "- puzzle: P\n  rating: R\n"},
	"xml attributes":    {head: "<book>\n", row: "  <game id=\"#\" data=\"Z\"/>\n", tail: "</book>\n"},
	"xml elements":      {head: "<book>\n", row: "<entry><id>#</id><puzzle>P</puzzle><solution>S</solution></entry>\n", tail: "</book>\n"},
	"grids":             {row: "$rows\n"},
	"stacked grids":     {row: "$rows", lead: 240},
	"titled grids":      {row: "Grid #\n$rows"},
	"titled and spaced": {row: "Game # (easy)\n$spaced\n"},
}

var regularAnswers = []regularFile{
	{row: "S\n"},
	{head: "id,solution\n", row: "#,S\n"},
	{row: `{"solution": $nestedKey}` + "\n"},
}

type regularRow struct {
	number, rating   string
	puzzle, solution string
}

// regularRows gives about one in faultEvery a conflict, a wrong answer or an earlier board.
func regularRows(rng *rand.Rand, count, faultEvery int) []regularRow {
	rows := make([]regularRow, count)
	for i := range rows {
		solution := testkit.Solved(rng, testkit.Classic())
		puzzle := solution.Keep(rng, []int{25, 40, 55, 81}[rng.IntN(4)])
		row := regularRow{strconv.Itoa(i * i), fmt.Sprint(float64(rng.IntN(200)) / 10), puzzle.String(), solution.String()}
		if faultEvery > 0 && i > 0 {
			switch earlier := rows[rng.IntN(i)]; rng.IntN(3 * faultEvery) {
			case 0:
				row.puzzle = puzzle.WithConflict(rng).String()
			case 1:
				row.solution = earlier.solution
			case 2:
				row.puzzle, row.solution = earlier.puzzle, earlier.solution
			}
		}
		rows[i] = row
	}
	return rows
}

func (r regularRow) zeros() string { return strings.ReplaceAll(r.puzzle, ".", "0") }

func laidOut(board, betweenCells, betweenRows string) string {
	var rows []string
	for row := range slices.Chunk(strings.Split(board, ""), 9) {
		rows = append(rows, strings.Join(row, betweenCells))
	}
	return strings.Join(rows, betweenRows)
}

func (r regularRow) written(form string) []byte {
	return []byte(strings.NewReplacer(" # tier", " # tier", "#", r.number, "P", r.puzzle, "S", r.solution, "Z", r.zeros(), "R", r.rating,
		"$rows", laidOut(r.zeros(), "", "\n")+"\n", "$spaced", laidOut(r.puzzle, " ", "\n")+"\n",
		"$nestedKey", "[["+laidOut(r.solution, ",", "],[")+"]]", "$nested", "[["+laidOut(r.zeros(), ", ", "], [")+"]]").Replace(form))
}

// oddly puts, in about one row of oddEvery, a value beside the board that might change how it is read.
func (r regularRow) oddly(rng *rand.Rand, oddEvery int) regularRow {
	if oddEvery == 0 || rng.IntN(oddEvery) != 0 {
		return r
	}
	values := []string{
		"", " ", " 7 ", "-", "-1", "007", "1e5", "1.2.3", "null", "~", "NaN", "true", "x", "é", "a b", "a: b", "# 1", "// 1", "*a", "|", "&amp;", `\u0041`,
		"solution", "puzzle", "diagonal", "1234", "2024-01-31", r.solution[:9], r.solution[:16], r.solution[:40], r.solution[:80], r.solution, r.puzzle,
	}
	*[]*string{&r.number, &r.rating}[rng.IntN(2)] = values[rng.IntN(len(values))]
	return r
}

// sequel returns, about once in sequelEvery, a line that may belong to the row before it.
func sequel(rng *rand.Rand, sequelEvery int) string {
	if sequelEvery == 0 || rng.IntN(sequelEvery) != 0 {
		return ""
	}
	lines := []string{"\n", "S\n", "Solution: S\n", "  solution: S\n", "    rules: diagonal\n", "123456789\n", "Solution\n$rows", "Puzzle #\n"}
	return lines[rng.IntN(len(lines))]
}

// slipped adds, drops or changes a byte in about one text of slipEvery.
func slipped(rng *rand.Rand, text []byte, slipEvery int) []byte {
	const slips = "0123456789..,,;\t \"#/:[{}]<>&\\'-x\r\n\n"
	if len(text) == 0 || slipEvery == 0 || rng.IntN(slipEvery) != 0 {
		return text
	}
	at := rng.IntN(len(text))
	return slices.Replace(text, at, at+rng.IntN(2), []byte(slips[rng.IntN(len(slips)):][:rng.IntN(2)])...)
}

// A regularWriter makes a file of rows, with a slip in about one of slipEvery.
type regularWriter struct {
	write func(rng *rand.Rand, rows []regularRow, slipEvery int) []byte
	rows  int // enough for runs
}

func (f regularFile) write(rng *rand.Rand, rows []regularRow, slipEvery int) []byte {
	written := make([][]byte, len(rows))
	for i, row := range rows {
		if written[i] = row.written(f.row); i >= f.lead {
			written[i] = slipped(rng, row.oddly(rng, slipEvery).written(f.row+sequel(rng, slipEvery)), slipEvery)
		}
	}
	return slices.Concat([]byte(f.head), bytes.Join(written, []byte(f.between)), []byte(f.tail))
}

func regularParquet(rng *rand.Rand, rows []regularRow, slipEvery int) []byte {
	t := table{names: []string{"id", "puzzle", "solution", "source"}}
	for _, row := range rows {
		var fields []string
		row = row.oddly(rng, slipEvery)
		for _, form := range []string{"#", "P", "S", "R"} {
			fields = append(fields, string(slipped(rng, row.written(form), 2*slipEvery)))
		}
		t.rows = append(t.rows, fields)
	}
	return []byte(t.parquet())
}

// digitsOf gives a slip as a number that is no digit.
func digitsOf(rng *rand.Rand, row regularRow, slipEvery int) []byte {
	digits := []byte(row.zeros())
	for i := range digits {
		digits[i] -= '0'
	}
	if slipEvery > 0 && rng.IntN(slipEvery) == 0 {
		digits[rng.IntN(len(digits))] = byte(10 + rng.IntN(246))
	}
	return digits
}

func regularParquetLists(rng *rand.Rand, rows []regularRow, slipEvery int) []byte {
	type entry struct {
		ID     int64   `parquet:"id"`
		Puzzle []int32 `parquet:"puzzle,list"`
	}
	var file bytes.Buffer
	w := parquet.NewWriter(&file, parquet.SchemaOf(entry{}), parquet.PageBufferSize(8000))
	for i, row := range rows {
		e := entry{ID: int64(i * i)}
		for _, digit := range digitsOf(rng, row, slipEvery) {
			e.Puzzle = append(e.Puzzle, int32(digit))
		}
		_ = w.Write(e)
	}
	_ = w.Close()
	return file.Bytes()
}

func regularArray(rng *rand.Rand, rows []regularRow, slipEvery int) []byte {
	header := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%d, 9, 9), }\n", len(rows))
	file := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)
	for _, row := range rows {
		file = append(file, digitsOf(rng, row, slipEvery)...)
	}
	return file
}

func regularWriters() map[string]regularWriter {
	const rows = 240
	writers := map[string]regularWriter{"parquet": {regularParquet, rows}, "parquet lists": {regularParquetLists, rows}, "npy": {regularArray, rows}}
	for name, file := range regularTexts {
		writers[name] = regularWriter{file.write, file.lead + rows}
	}
	return writers
}
