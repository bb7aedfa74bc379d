package pipeline

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"golang.org/x/text/encoding/unicode"

	"example.com/sudoku/internal/testkit"
)

// A regularFile is one that people have. In its row, # is the row's number, P its
// puzzle, Z that with zeros, S its solution, T a state between them, M a map of regions,
// R a rating and W some words. The words after a $ lay a board out; see boardForms.
type regularFile struct {
	head, row, between, tail string
	lead                     int // rows that are read before runs can begin, if they are many

	others []string          // ways in which some of the rows are written
	kinds  []testkit.Variant // if not classic; V is the name of a row's rules
	name   string            // of the file, if that matters
	cell   spelling          // for the boards after a $

	onlyCounted bool // it gives runs only if no more is asked than a summary
}

var (
	classicKind  = testkit.Variant{Shape: testkit.Classic()}
	diagonalKind = testkit.Variant{Shape: testkit.Classic(), Diagonals: true}
	windowsKind  = testkit.Variant{Shape: testkit.Classic(), Windows: true}
)

func sized(boxRows, boxCols int) []testkit.Variant {
	return []testkit.Variant{{Shape: testkit.Shape{BoxRows: boxRows, BoxCols: boxCols}}}
}

var wideHead = ",f" + strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), ",f") + ",g" + strings.Join(strings.Split("abcdefghijklmnopq", ""), ",g")

var regularTexts = map[string]regularFile{
	"lines":             {row: "P\n"},
	"counted lines":     {head: "1000\r\n# title\r\n", row: "Z\r\n"},
	"old Mac lines":     {row: "Puzzle #\rP\r"},
	"old Mac table":     {head: "id,puzzle,solution\r", row: "#,P,S\r"},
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
	"xml attributes":    {head: "<book>\n", row: "  <game id=\"#\" data=\"Z\"/>\n", tail: "</book>\n", lead: 1280},
	"xml elements":      {head: "<book>\n", row: "<entry><id>#</id><puzzle>P</puzzle><solution>S</solution></entry>\n", tail: "</book>\n", lead: 1280},
	"grids":             {row: "$rows\n"},
	"stacked grids":     {row: "$rows", lead: 240},
	"titled grids":      {row: "Grid #\n$rows"},
	"titled and spaced": {row: "Game # (easy)\n$spaced\n"},
	"titled lines":      {row: "Puzzle #\nP\n"},
	"some titles":       {row: "P\n", others: []string{"P\n", "P\n", "Puzzle #\nP\n"}},
	"worded titles":     {row: "Sunday special #\nP\n", others: []string{"Morning #, rated R\nP\n"}},
	"worded grids":      {row: "Game # (easy)\n$rows\n", others: []string{"Game # (hard)\n$rows\n"}},
	"tags":              {row: `{"puzzle": "P", "tags": ["R", "#"]}` + "\n", others: []string{`{"puzzle": "P", "tags": ["#", "R", "R", "#"]}` + "\n", `{"puzzle": "P", "tags": [#]}` + "\n"}},
	"many tags":         {row: `{"puzzle": "P", "tags": ["W", "R"]}` + "\n", others: []string{`{"puzzle": "P", "tags": ["W", "naked", "hidden pair", "R", "swordfish", "W", "wing", "chain", "trial", "turbot"]}` + "\n"}},
	"masks":             {row: `{"puzzle": $nested, "mask": [[true, R], [], ["W", null]], "logprobs": [-R, R, #]}` + "\n"},
	"keyed lines":       {row: "ID: #\nLevel: hard\nPuzzle: P\nSolution: S\n\n"},
	"listed pairs":      {row: `["P", "S"]` + "\n"},
	"other blanks":      {head: "id,puzzle,solution\n", row: "#,U,S\n"},
	"nested document":   {head: "[\n", row: ` {"id": #, "puzzle": $nested}`, between: ",\n", tail: "\n]\n", lead: 1280},
	"escapes":           {row: `{"id": "é\"#", "note": "a \"R\" \u00e9\\", "puzzle": "P"}` + "\n"},
	"wide text":         {head: "title,puzzle,solution\n", row: "数独 #,P,S\n", others: []string{"Rätsel #,P,S\n"}},
	"some quotes":       {head: "id,note,puzzle,solution\n", row: "#,plain R,P,S\n", others: []string{`#,"a ""R"", b",P,S` + "\n", `"#,1",,P,S` + "\n"}},
	"mixed answers":     {head: "id,puzzle,solution\n", row: "#,P,S\n", others: []string{"#,P,\n"}, onlyCounted: true},
	"some keys":         {row: `{"id": #, "puzzle": "P", "solution": "S"}` + "\n", others: []string{`{"id": #, "puzzle": "P", "solution": "S", "note": "daily"}` + "\n"}},
	"4x4 pairs":         {head: "puzzle,solution\n", row: "P,S\n", kinds: sized(2, 2)},
	"4x4 with dates":    {head: "id,puzzle,solution,made,score\n", row: "3f2b8c1e-9a7d-4e6f-b8c9-#,P,S,2024-01-28 10:R,0.8444218515#\n", kinds: sized(2, 2)},
	"remarks":           {head: "puzzle,comment\n", row: "P,a lovely puzzle and a fine one for a monday: number # of them has R\n"},
	"4x4 lines":         {row: "Z\n", kinds: sized(2, 2)},
	"4x4 nested":        {row: `{"id": #, "puzzle": $nested, "solution": $nestedKey}` + "\n", kinds: sized(2, 2)},
	"6x6 pairs":         {head: "id,puzzle,solution\n", row: "#,Z,S\n", kinds: sized(2, 3)},
	"6x6 of both boxes": {row: "P\n", kinds: slices.Concat(sized(3, 2), slices.Repeat(sized(2, 3), 9))},
	"6x6 grids":         {row: "$rows\n", kinds: sized(2, 3)},
	"16x16 pairs":       {head: "puzzle,solution\n", row: "P,S\n", kinds: sized(4, 4)},
	"16x16 lines":       {row: "P\n", kinds: sized(4, 4)},
	"mixed sizes":       {row: `{"puzzle": "P", "solution": "S"}` + "\n", kinds: slices.Concat(sized(2, 2), sized(2, 3), sized(3, 3)), onlyCounted: true},
	"diagonals":         {head: "variant,puzzle,solution\n", row: "V,P,S\n", kinds: []testkit.Variant{diagonalKind}},
	"mixed rules":       {head: "variant,puzzle\n", row: "V,P\n", kinds: []testkit.Variant{classicKind, diagonalKind, windowsKind}, onlyCounted: true},
	"constants":         {name: "levels.js", row: "const level# = $nested;\n"},
	"assignments":       {name: "levels.py", row: "b# = $nested\n"},
	"listed strings":    {name: "levels.go", head: "var all = []string{\n", row: "\t\"P\",\n", tail: "}\n", lead: 1280},
	"listed rows":       {name: "levels.py", head: "boards = [\n", row: "    $nested,\n", tail: "]\n", lead: 1280},
	"pasted lists":      {row: "$nested\n"},
	"pasted dicts":      {row: "{'id': #, 'puzzle': 'P', 'solution': 'S'}\n"},
	"printed arrays":    {row: "$printed\n\n"},
	"named grids":       {row: "W\n$rows\n"},
	"named lines":       {row: "W\nP\n"},
	"comments":          {row: "// W, #\nP\n"},
	"titled pairs":      {row: "Puzzle #\nP\nSolution #\nS\n"},
	"labelled pairs":    {row: "Puzzle: P\nSolution: S\n\n"},
	"lettered pairs":    {row: "Q: P\nA: S\n"},
	"pairs of grids":    {row: "Puzzle #\n$rows\nSolution #\n$rowsKey\n"},
	"alternate lines":   {row: "P\nS\n", onlyCounted: true},
	"alternate grids":   {row: "$spaced\n$spacedKey\n", onlyCounted: true},
	"keyed records":     {head: "{\n", row: ` "p#": {"puzzle": "P", "solution": "S"}`, between: ",\n", tail: "\n}\n", lead: 1280},
	"keyed strings":     {head: "{", row: `"#": "P"`, between: ", ", tail: "}", lead: 1280},
	"any values":        {row: `{"puzzle": "P", "rating": R, "tags": []}` + "\n", others: []string{`{"puzzle": "P", "rating": null, "tags": ["W", "R"]}` + "\n", `{"puzzle": "P", "rating": "R", "tags": [#, true]}` + "\n"}},
	"6x6 any values":    {row: `{"puzzle": "P", "score": 0.8444218515#, "tags": ["W"]}` + "\n", others: []string{`{"puzzle": "P", "score": null, "tags": ["R", #]}` + "\n"}, kinds: sized(2, 3)},
	"prompts":           {row: `{"prompt": "Solve this Sudoku:\n$escaped\nGive nine rows.", "answer": "S"}` + "\n"},
	"numbered prompts":  {row: `{"instruction": "Solve puzzle # for me: P", "solution": "S"}` + "\n"},
	"4x4 prompts":       {row: `{"prompt": "Solve this 4x4 Sudoku:\n$escaped\nGive four rows.", "solution": "S"}` + "\n", kinds: sized(2, 2)},
	"prompts in tables": {head: "id,prompt,solution\n", row: "#,\"Solve this Sudoku:\n$spaced-- now go\",S\n"},
	"grids in tables":   {head: "id,puzzle,solution\n", row: "#,\"$spaced\",\"$spacedKey\"\n"},
	"wide tables":       {head: "puzzle,solution" + wideHead + "\n", row: "P,S" + strings.Repeat(",R", strings.Count(wideHead, ",")) + "\n"},
	"dashes and spaces": {head: "id,note,puzzle\n", row: "#,W — R\u00a0·,P\n"},
	"copied boards":     {row: `{"question": "Solve:\n$escaped\nGo.", "answer": "$escapedKey", "metadata": {"index": #, "puzzle": $nested, "solution": $nestedKey}}` + "\n"},
	"chats":             {row: `{"messages": [{"role": "user", "content": "Solve:\n$escaped"}, {"role": "assistant", "content": "$escapedKey"}]}` + "\n"},
	"states":            {head: "puzzle,state,solution\n", row: "P,T,S\n", onlyCounted: true},
	"jigsaws":           {head: "puzzle,solution,regions\n", row: "P,S,M\n", onlyCounted: true},
	"bare jigsaws":      {row: `{"puzzle": "P", "regions": "M"}` + "\n", onlyCounted: true},
	"nulls":             {row: `{"id": #, "puzzle": $nested, "solution": $nestedKey}` + "\n", cell: numbers("%d", "null")},
	"minus ones":        {row: `{"puzzle": $nested}` + "\n", cell: numbers("%d", "-1")},
	"empty strings":     {row: `{"puzzle": $nested}` + "\n", cell: numbers(`"%d"`, `""`)},
	"floats":            {row: `{"puzzle": $nested, "solution": $nestedKey}` + "\n", cell: numbers("%d.0", "0.0")},
	"empty cells":       {row: "$commas\n", cell: numbers("%d", "")},
	"grids with holes":  {row: "$commaRows\n", cell: numbers("%d", "")},
	"starred grids":     {row: "$spaced\n", cell: numbers("%d", "*")},
	"dashed grids":      {row: "Game #\n$rows", cell: numbers("%d", "-")},
	"crossed lines":     {row: "$line\n", cell: numbers("%d", "x")},
	"spaced out lines":  {row: "$line\n", cell: numbers("%d", " ")},
	"16x16 numbers":     {row: `{"puzzle": $nested, "solution": $nestedKey}` + "\n", kinds: sized(4, 4), cell: numbers("%d", "0")},
	"16x16 aligned":     {row: "$spaced\n", kinds: sized(4, 4), cell: numbers("%2d", " 0")},
	"16x16 in hex":      {row: "$line\n", kinds: sized(4, 4), cell: signs(".0123456789ABCDEF")},
	"16x16 in letters":  {head: "puzzle,solution\n", row: "$line,$lineKey\n", kinds: sized(4, 4), cell: signs(".abcdefghijklmnop")},
	"16x16 with zeros":  {row: "$line\n", kinds: sized(4, 4), cell: signs("0123456789ABCDEFG")},
	"listed objects":    {name: "levels.ts", head: "export default [\n", row: "  { id: #, level: R, name: 'Level #', puzzle: 'P', solution: 'S' },\n", tail: "];\n", lead: 1280},
}

var regularAnswers = []regularFile{
	{row: "S\n"},
	{head: "id,solution\n", row: "#,S\n"},
	{row: `{"solution": $nestedKey}` + "\n"},
}

// A regularWriter makes a file of rows, with a slip in about one of slipEvery.
type regularWriter struct {
	write func(rng *rand.Rand, rows []regularRow, slipEvery int) []byte
	rows  int // enough for runs
	kinds []testkit.Variant
	name  string

	onlyCounted bool
}

func (f regularFile) write(rng *rand.Rand, rows []regularRow, slipEvery int) []byte {
	written := make([][]byte, len(rows))
	for i, row := range rows {
		form := f.row
		if len(f.others) > 0 && rng.IntN(3) == 0 {
			form = f.others[rng.IntN(len(f.others))]
		}
		row.cell = f.cell
		if written[i] = row.written(form); i >= f.lead {
			written[i] = slipped(rng, row.oddly(rng, slipEvery).written(form+sequel(rng, slipEvery)), slipEvery)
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
	header := fmt.Sprintf("{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d, %[2]d), }\n", len(rows), rows[0].kind.Size())
	file := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)
	for _, row := range rows {
		file = append(file, digitsOf(rng, row, slipEvery)...)
	}
	return file
}

func regularWriters() map[string]regularWriter {
	const rows = 240
	writers := map[string]regularWriter{}
	for size, kinds := range map[string][]testkit.Variant{"": nil, "4x4 ": sized(2, 2), "6x6 ": sized(2, 3)} {
		writers[size+"parquet"] = regularWriter{write: regularParquet, rows: rows, kinds: kinds}
		writers[size+"parquet lists"] = regularWriter{write: regularParquetLists, rows: rows, kinds: kinds}
		writers[size+"npy"] = regularWriter{write: regularArray, rows: rows, kinds: kinds}
	}
	for name, file := range regularTexts {
		writers[name] = regularWriter{file.write, file.lead + rows, file.kinds, file.name, file.onlyCounted}
	}
	writers["utf-16"] = regularWriter{rows: 8 * rows, write: func(rng *rand.Rand, rows []regularRow, slipEvery int) []byte {
		encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
		wide, _ := encoder.Bytes(regularTexts["wide text"].write(rng, rows, slipEvery))
		return wide
	}}
	return writers
}
