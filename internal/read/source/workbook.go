package source

import (
	"slices"

	"example.com/sudoku/internal/read/dataset"
	"example.com/sudoku/internal/read/dataset/xlsx"
	"example.com/sudoku/internal/read/text"
)

// unsupportedSpreadsheet refuses zips whose members would be passed over, or
// misread, although the user sees boards in them.
func unsupportedSpreadsheet(members []zipMember) error {
	const openDocument = "application/vnd.oasis.opendocument.spreadsheet"
	for _, m := range members {
		if m.name == "xl/workbook.bin" {
			return dataset.Failf("binary Excel workbooks (.xlsb) are not supported; save it as .xlsx or CSV")
		}
		if m.name != "mimetype" || m.packed == nil {
			continue
		}
		// The format has this member stored, not compressed.
		if head := make([]byte, len(openDocument)); dataset.ReadAt(m.packed, head, 0) == nil && string(head) == openDocument {
			return dataset.Failf("OpenDocument spreadsheets (.ods) are not supported; save it as .xlsx or CSV")
		}
	}
	return nil
}

func isWorkbook(members []zipMember) bool {
	return slices.ContainsFunc(members, func(m zipMember) bool { return xlsx.Implies(m.name) })
}

func (w *walker) workbook(in input, members []zipMember) {
	files := make([]xlsx.Member, len(members))
	for i, m := range members {
		files[i] = xlsx.Member{Name: m.name, Size: m.unpackedSize, Open: m.open}
	}
	err := xlsx.Sheets(files, &w.budget, func(name string, sheet dataset.Sheet) bool {
		part := in.part
		part.Sheet, part.Found, part.Rows = name, true, sheet
		part.Locate = func(at text.Position) Place { return Place{Cell: xlsx.CellName(at)} }
		if w.opts.leavesOut(part) {
			part.Rows = nil
		}
		w.emit(part, nil)
		return !w.stopped
	})
	if err != nil {
		w.emit(in.part, err)
	}
}
