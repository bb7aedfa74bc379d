// Package xlsx reads the sheets of Excel workbooks as grids and tables.
package xlsx

import (
	"encoding/xml"
	"io"
	"path"
	"strings"

	"example.com/sudoku/internal/read/dataset"
)

const (
	what          = "workbook"
	workbookIndex = "xl/workbook.xml"
	workbookLinks = "xl/_rels/workbook.xml.rels"
	maxMember     = 512 << 20 // one sheet's XML, or the shared strings
)

// A Member is a file in a zip.
type Member struct {
	Name string
	Size uint64 // as declared; 0 if unknown
	Open func() (io.Reader, error)
}

func isSheetPath(name string) bool {
	matched, _ := path.Match("xl/worksheets/*.xml", name)
	return matched
}

// Implies reports whether a zip with a member of this name is a workbook.
func Implies(name string) bool { return partPath(name) == workbookIndex || isSheetPath(partPath(name)) }

// partPath normalises the name of a workbook's member, in which case is ignored.
func partPath(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// A workbook is an .xlsx file.
type workbook struct {
	members    map[string]Member
	budget     *dataset.Budget
	sheets     []sheetEntry
	shared     []string // the strings that cells refer to by number
	uncomputed bool     // the values of formulas only hold their place
}

type sheetEntry struct{ name, path string }

// Sheets calls yield with each sheet until that returns false. It returns the
// damage that is no one sheet's.
func Sheets(members []Member, budget *dataset.Budget, yield func(name string, sheet dataset.Sheet) bool) error {
	book := &workbook{members: map[string]Member{}, budget: budget}
	for _, m := range members {
		book.members[partPath(m.Name)] = m
	}
	stringsPath, damage := book.readIndex()
	if damage != nil {
		// The index is often written last, so a cut-off file has only its sheets.
		book.sheets = nil
		for _, m := range members {
			if name := partPath(m.Name); isSheetPath(name) {
				book.sheets = append(book.sheets, sheetEntry{strings.TrimSuffix(path.Base(name), ".xml"), name})
			}
		}
	}
	if err := book.readSharedStrings(stringsPath); err != nil {
		return err
	}
	for _, entry := range book.sheets {
		if err := budget.Spend(0); err != nil || !yield(entry.name, &sheet{book: book, path: entry.path}) {
			return err
		}
	}
	return damage
}

// readIndex lists the sheets in the order of their tabs.
func (b *workbook) readIndex() (stringsPath string, err error) {
	stringsPath = "xl/sharedstrings.xml"
	targets := map[string]string{}
	err = b.walk(workbookLinks, xmlVisitor{start: func(e xml.StartElement) error {
		target := attribute(e, "Target")
		if !strings.HasPrefix(target, "/") {
			target = path.Join("xl", target)
		}
		targets[attribute(e, "Id")] = partPath(target)
		if strings.HasSuffix(attribute(e, "Type"), "/sharedStrings") {
			stringsPath = partPath(target)
		}
		return nil
	}})
	if err != nil {
		return stringsPath, err
	}
	return stringsPath, b.walk(workbookIndex, xmlVisitor{start: func(e xml.StartElement) error {
		if full := attribute(e, "fullCalcOnLoad"); full == "1" || full == "true" {
			b.uncomputed = true
		}
		// A sheet of macros has no link.
		if id := attribute(e, "id"); e.Name.Local == "sheet" && id != "" {
			b.sheets = append(b.sheets, sheetEntry{attribute(e, "name"), targets[id]})
		}
		return nil
	}})
}

func (b *workbook) readSharedStrings(path string) error {
	if _, ok := b.members[path]; !ok {
		return nil
	}
	var item richText
	return b.walk(path, xmlVisitor{
		start: func(e xml.StartElement) error {
			item.start(e.Name.Local)
			return nil
		},
		text: item.add,
		end: func(name string) error {
			if item.end(name); name == "si" {
				b.shared = append(b.shared, item.take())
			}
			return nil
		},
	})
}

func (b *workbook) open(path string) (io.Reader, error) {
	m, ok := b.members[path]
	if !ok {
		return nil, dataset.Failf("the workbook is cut off or corrupt: it lacks %q", path)
	}
	limit := &dataset.Budget{What: "the workbook's " + path, Limit: maxMember, Advice: "save it as CSV"}
	if m.Size > maxMember {
		return nil, limit.Spend(maxMember + 1)
	}
	r, err := m.Open()
	return limit.Charge(r), err
}

// walk streams one of the workbook's XML members to a visitor.
func (b *workbook) walk(path string, visitor xmlVisitor) error {
	r, err := b.open(path)
	if err != nil {
		return err
	}
	d := document{xmlVisitor: visitor, decoder: xml.NewDecoder(b.budget.Charge(r))}
	if err := d.walk(func() bool { return false }); !dataset.IsEnd(err) {
		return err
	}
	return nil
}
