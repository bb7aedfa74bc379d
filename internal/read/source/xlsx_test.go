package source

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/dataset/xlsx"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

const workbookIndex = "xl/workbook.xml"

// workbookOf wraps the XML of one sheet's rows and of the shared strings.
func workbookOf(t testing.TB, before, rows, shared string) []byte {
	t.Helper()
	return zipped(t, zip.Store,
		workbookIndex, `<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Target="/xl/Any.xml"/></Relationships>`,
		"xl/sharedStrings.xml", `<sst count="99999999999">`+shared+"</sst>",
		"xl/any.xml", "<worksheet>"+before+"<sheetData>"+rows+"</sheetData></worksheet>")
}

// A drawing is the content of a sheet. An empty cell is only styled, and "=" is a formula without a value.
type drawing map[text.Position]string

// put writes a rectangle of so many columns, without its dots.
func (d drawing) put(line, column, width int, signs string) drawing {
	for i, sign := range signs {
		if sign != '.' {
			d[text.Position{Line: line + i/width, Column: column + i%width}] = strings.TrimSpace(string(sign))
		}
	}
	return d
}

func (d drawing) say(line, column int, texts ...string) drawing {
	for i, s := range texts {
		if s != "" {
			d[text.Position{Line: line, Column: column + i}] = s
		}
	}
	return d
}

func (d drawing) read(t *testing.T, before string) string {
	t.Helper()
	var rows strings.Builder
	for _, at := range slices.SortedFunc(maps.Keys(d), func(a, b text.Position) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }) {
		content := `t="inlineStr"><is><t>` + d[at] + "</t></is>"
		if _, err := strconv.ParseInt(d[at], 10, 16); err == nil {
			content = "><v>" + d[at] + "</v>"
		} else if d[at] == "=" {
			content = "><f>A1</f>"
		}
		fmt.Fprintf(&rows, `<c r="%s" %s</c>`, xlsx.CellName(at), content)
	}
	r := readBytes(workbookOf(t, before, "<row>"+rows.String()+"</row>", ""), Options{})[0]
	must(t, r.err)
	return r.text
}

const (
	sparse   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	noBottom = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5........."
	noTop    = ".........6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	counted  = "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
	small    = "1234341221434321"
)

func TestGridsOnASheet(t *testing.T) {
	blank, cannotTell := strings.Repeat(" ", 81), "cannot tell where"
	for name, c := range map[string]struct {
		drawing
		before string
		want   []string // the start of each line
	}{
		"side by side": {drawing: drawing{}.say(2, 2, "Puzzle").say(2, 12, "Solution").put(3, 2, 9, sparse).put(3, 12, 9, solved),
			want: []string{"3:2 Puzzle<" + sparse, "3:12 Solution<" + solved}},
		"no gaps": {drawing: drawing{}.put(1, 1, 9, sparse+counted).put(1, 10, 9, solved+solved),
			want: []string{"1:1 <" + sparse, "1:10 <" + solved, "10:1 <" + counted, "10:10 <" + solved}},
		"both axes":        {drawing: drawing{}.put(4, 4, 9, "123456789").put(5, 3, 1, "ABCDEFGHI").put(5, 4, 9, noTop), want: []string{"5:4 <" + noTop}},
		"numbered axes":    {drawing: drawing{}.put(1, 2, 9, "012345678").put(2, 1, 1, "012345678").put(2, 2, 9, noBottom), want: []string{"2:2 <" + noBottom}},
		"one axis":         {drawing: drawing{}.put(1, 1, 9, "123456789"+solved), want: []string{"2:1 <" + solved}},
		"no axis":          {drawing: drawing{}.put(3, 3, 9, counted), want: []string{"3:3 <" + counted}},
		"styled edge":      {drawing: drawing{}.put(5, 5, 9, blank).put(5, 5, 9, noTop), want: []string{"5:5 <" + noTop}},
		"styled margin":    {drawing: drawing{}.put(1, 1, 12, strings.Repeat(" ", 144)).put(2, 2, 9, sparse), want: []string{"2:2 <" + sparse}},
		"declared edge":    {drawing: drawing{}.put(3, 3, 9, noBottom), before: `<dimension ref="C3:K11"/>`, want: []string{"3:3 <" + noBottom}},
		"sheet's corner":   {drawing: drawing{}.put(1, 1, 9, noTop), want: []string{"1:1 <" + noTop}},
		"unknown edge":     {drawing: drawing{}.put(5, 5, 9, noTop), want: []string{"6:5 <6:5: " + cannotTell}},
		"like the last":    {drawing: drawing{}.say(2, 2, "One").put(3, 2, 9, sparse).say(13, 2, "Two").put(14, 2, 9, noTop), want: []string{"3:2 One<", "14:2 Two<" + noTop}},
		"lost row":         {drawing: drawing{}.put(1, 1, 9, solved[9:]), want: []string{"1:1 <1:1: grid has 8 rows"}},
		"extra row":        {drawing: drawing{}.put(1, 1, 9, solved+solved[:9]), want: []string{"1:1 <1:1: grid has 10 rows"}},
		"extra cell":       {drawing: drawing{}.put(1, 1, 9, solved).put(4, 10, 1, "7"), want: []string{"1:1 <1:1: grid has 9 rows of 10"}},
		"a word inside":    {drawing: drawing{}.put(1, 1, 9, solved).say(2, 3, "oops"), want: []string{`1:1 <r2c3 is "oops"`}},
		"a formula inside": {drawing: drawing{}.put(1, 1, 9, sparse).say(2, 3, "="), want: []string{"2:3 <2:3: cell C2 has a formula"}},
		"only formulas":    {drawing: drawing{}.put(1, 1, 9, strings.Repeat("=", 81)), want: []string{"1:1 <1:1: cell A1 has a formula"}},
		"sums below":       {drawing: drawing{}.put(1, 1, 9, solved+"========="), want: []string{"1:1 <" + solved, "skipped 10"}},
		"small boards": {drawing: drawing{}.put(1, 1, 4, small+"...."+small).put(1, 6, 4, small+"...."+small),
			want: []string{"1:1 <" + small + ">", "1:6 <" + small + ">", "6:1 <" + small + ">", "6:6 <" + small + ">"}},
		"ratings": {drawing: drawing{}.put(1, 1, 3, "123451234512345"), want: []string{"skipped 1", "skipped 2", "skipped 3", "skipped 4", "skipped 5"}},
	} {
		got := c.read(t, c.before)
		if !slices.EqualFunc(slices.Collect(strings.Lines(got)), c.want, strings.HasPrefix) {
			t.Errorf("%s: got:\n%swant: %q", name, got, c.want)
		}
	}
}

func TestLongBookOfGrids(t *testing.T) {
	for seed := range uint64(3) {
		readBook(t, rand.New(rand.NewPCG(seed, 2)))
	}
}

func readBook(t *testing.T, random *rand.Rand) {
	t.Helper()
	d := drawing{}
	var want strings.Builder
	for i := range 300 {
		line, column, puzzle := 2+i/3*12, 2+i%3*10, []byte(solved)
		for cell := range puzzle {
			if i >= 3 && random.IntN(3) > 0 {
				puzzle[cell] = '.'
			}
		}
		d.say(line, column, fmt.Sprint("Game ", i)).put(line+1, column, 9, string(puzzle))
		fmt.Fprintf(&want, "%d:%d Game %d<%s>\n", line+1, column, i, puzzle)
	}
	got := strings.Split(d.read(t, ""), "\n")
	for i, line := range strings.Split(want.String(), "\n") {
		if i >= len(got) || got[i] != line {
			t.Fatalf("got %q, want %s", got[min(i, len(got)):min(i+4, len(got))], line)
		}
	}
}

func TestMergedCellsCountAsOne(t *testing.T) {
	d, merges := drawing{}, ""
	for i := range 81 {
		at := text.Position{Line: 4 + i/9*2, Column: 3 + i%9*3}
		d.put(at.Line, at.Column, 1, noTop[i:i+1])
		merges += fmt.Sprintf(`<mergeCell ref="%s:%s"/>`, xlsx.CellName(at), xlsx.CellName(text.Position{Line: at.Line + 1, Column: at.Column + 2}))
	}
	if got := d.read(t, merges); got != "4:3 <"+noTop+">\n" {
		t.Errorf("got %s", got)
	}
}

func TestTablesOnASheet(t *testing.T) {
	d := drawing{}.say(1, 1, "My boards").say(3, 1, "id", "puzzle").say(4, 1, "1", sparse).say(5, 1, "2").say(7, 1, "3", "oops").
		say(8, 1, "4", "=").say(9, 1, "Total", "4").say(11, 1, "first", "second").say(12, 1, sparse, solved)
	want := fmt.Sprintf("title 1 My boards\ntable\n{id:1,puzzle:%q}\n{id:2,puzzle:null}\n{id:3,puzzle:\"oops\"}\n"+
		"{id:4,puzzle:<8:2: cell B8 has a formula that was never calculated; open the workbook in a spreadsheet program and save it>}\n"+
		"title 9 Total 4\ntable\n{first:%[1]q,second:%q}\n", sparse, solved)
	if got := d.read(t, ""); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
	wide := drawing{}.put(1, 1, 81, strings.Repeat(solved, 9))
	if got, row := wide.read(t, ""), "{"+strings.Join(strings.Split(solved, ""), ",")+"}\n"; got != "table\n"+strings.Repeat(row, 9) {
		t.Errorf("a column for each cell: got %s", got)
	}
	stack := drawing{}
	for i := range 9 {
		stack.say(2+i, 2, sparse[9*i:][:9])
	}
	if got := stack.read(t, ""); got != "2:2 "+strconv.Quote(joinRows(sparse, "\n", strings.Clone))+"\n" {
		t.Errorf("a cell for each row: got %s", got)
	}
}

func TestWorkbooksOfRealWriters(t *testing.T) {
	blankEdges := "........." + joinRows(solved[9:], "", func(row string) string { return row[:8] + "." })
	results := readFixture(t, "openpyxl.xlsx", Options{})
	wantParts(t, results[:2], "Bordered", "3:2 <"+blankEdges+">\n", "Empty", "")
	if !strings.Contains(results[2].text, "{4.0E+80,1.234341221434321E+15,<3:3: cell C3 has a formula") || !results[2].Found {
		t.Errorf("got %+v", results[2])
	}
	for _, name := range []string{"shared.xlsx", "inline.xlsx"} {
		results := readFixture(t, name, Options{})
		wantParts(t, results, "Table", "table\n"+eachRecord(t, func(r board) string {
			return fmt.Sprintf("{id:%s,puzzle:%q,solution:%q}", r.id, r.puzzle, r.solution)
		}), "Far", "100:26 <"+solved+">\n")
		if place := results[1].Locate(text.Position{Line: 101, Column: 27}); place != (Place{Cell: "AA101"}) {
			t.Errorf("Locate = %+v", place)
		}
	}
}

func TestSheetCells(t *testing.T) {
	const shared = `<si><t>5</t><rPh><t>7</t></rPh></si><si/><si><t>a_x000D_b_x005F_x0041__x</t></si>`
	for rows, want := range map[string]string{
		`<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c></row>`:  "title 1 5 a\rb_x0041__x\n",
		`<row/><row><c/><c><v>5.0</v></c><c r="D2"><v>1</v></c><c><v>2</v></c></row>`: "skipped 2 5 1 2\n",
		`<row><c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v/></c></row>`:            "skipped 1 2\n",
		`<row><c t="inlineStr"><is><t>1<![CDATA[2]]>&#51;</t></is></c></row>`:         "title 1 123\n",
		`<x:row><x:c r="XFD1048576"><x:v>1</x:v></x:c></x:row>`:                       "skipped 1048576 1\n",
	} {
		wantParts(t, readBytes(workbookOf(t, "", rows, shared), Options{}), "S", want)
	}
	for rows, words := range map[string]string{
		`<row><c t="s"><v>-1</v></c></row>`:                           "cell A1 is missing",
		`<row><c r="A0"><v>1</v></c></row>`:                           "outside the sheet",
		`<row><c r="A1"><v>1</v></c><c r="A1"><v>2</v></c></row>`:     "two values",
		`<row><c r="A1"><v>1</v></c></row><row><c <v>2</v></c></row>`: "corrupt",
		`<row r="2"><c/></row><row r="1"><c/></row>`:                  "row 1 comes after row 2",
	} {
		wantError(t, readBytes(workbookOf(t, "", rows, shared), Options{}), words)
	}
}

func TestCutOffWorkbookGivesItsSheets(t *testing.T) {
	data := fixture(t, "openpyxl.xlsx")
	results := readBytes(data[:bytes.Index(data, []byte(workbookIndex))], Options{})
	wantError(t, results, "cut off")
	if results[0].Sheet != "sheet1" || results[0].text != readBytes(data, Options{})[0].text {
		t.Errorf("got:\n%s", describe(results))
	}
}

func TestOversizedSheetIsRefusedUnread(t *testing.T) {
	members := []xlsx.Member{{Name: "xl/worksheets/a.xml", Size: 1 << 30}}
	var results []result
	damage := xlsx.Sheets(members, new(dataset.Budget), func(_ string, sheet dataset.Sheet) bool {
		results = append(results, result{err: sheet.Next(new(row.Queue), new(cells.Settings))})
		return true
	})
	wantTooLarge(t, results)
	wantError(t, []result{{err: damage}}, "lacks")
}

// FuzzSheet changes the XML, which a zip's checksum would shield.
func FuzzSheet(f *testing.F) {
	f.Add(`<dimension ref="A1:D4"/>`, `<row r="1"><c r="B1" t="s"><v>0</v></c><c><f>1</f><v>4e80</v></c></row>`, `<si><r><t>a_x000D_</t></r></si>`)
	f.Add("", `<row><c t="inlineStr"><is><t>"a,b"</t></is></c><c t="b"><v>1</v></c></row>`, "")
	f.Add(`<mergeCell ref="A1:B2"/>`, strings.Repeat("<row>"+strings.Repeat("<c><v>4</v></c><c/>", 5)+"</row>", 8), "")
	f.Fuzz(func(t *testing.T, before, rows, shared string) {
		fuzzRead(t, workbookOf(t, before, rows, shared), false)
	})
}
