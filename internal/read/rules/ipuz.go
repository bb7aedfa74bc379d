package rules

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

const ipuzHost = "ipuz.org/"

// ipuzRules names the rules of each kind of ipuz that can be checked.
var ipuzRules = map[string]string{
	"sudoku": "plain", "sudoku/wordoku": "plain", "sudoku/hexadoku": "plain",
	"sudoku/diagonalsudoku": "diagonal", "sudoku/hypersudoku": "windoku", "sudoku/jigsawsudoku": "jigsaw",
}

// IsIpuz reports whether an object is an ipuz document.
func IsIpuz(doc *row.Value) bool {
	isIpuz := func(v *row.Value) bool { return bytes.Contains(v.Text, []byte("ipuz.org")) }
	kinds := doc.Member("kind")
	return kinds != nil && (isIpuz(kinds) || kinds.Any(isIpuz))
}

// OfIpuz returns the rules of an ipuz document, or refuses one with rules that we lack.
func OfIpuz(doc *row.Value) (*Declared, *text.Error) {
	d := new(Declared)
	for i := range doc.Items {
		if v := &doc.Items[i]; FieldOf(v.Name) != None && v.Name != "kind" {
			d.With(FieldOf(v.Name), v)
		}
	}
	own, kinds := &d.said[variant], doc.Member("kind")
	declare := func(name string) { own.add(readNames(variant, name, doc.At)) }
	for _, v := range append(slices.Clip(kinds.Items), *kinds) {
		_, kind, isStandard := strings.Cut(v.String(), ipuzHost)
		switch kind, _, _ = strings.Cut(kind, "#"); {
		case !v.IsScalar():
		case !isStandard: // a publisher's own, which narrows the others
			own.undecided = "the ipuz is also of the kind " + text.Quote(v.String()) + ", whose rules cannot be checked"
		case ipuzRules[kind] == "":
			return nil, text.Errorf(text.ErrUnsupported, doc.At,
				"this ipuz is of the kind %s, whose rules cannot be checked", text.Quote(kind))
		default:
			declare(ipuzRules[kind])
		}
	}
	hasBoxes := doc.Member("boxes").String() != "false"
	if !hasBoxes {
		declare("jigsaw")
	}
	lacking := inequalityIn(doc)
	switch zones := doc.Member("zones"); {
	case len(doc.Member("cages").Children()) > 0:
		lacking = "cages"
	case len(zones.Children()) == 0 && !hasBoxes:
		lacking = "boxes"
	case len(zones.Children()) > 0 && !own.addZones(zones, len(doc.Member("puzzle").Children())):
		lacking = "zones"
	case lacking == "":
		return d, nil
	}
	return nil, text.Errorf(text.ErrUnsupported, doc.At, "this ipuz changes the rules with %q, which cannot be checked", lacking)
}

// addZones takes the zones that are diagonals, windows or the regions of a jigsaw,
// and reports whether all others only restate a unit.
func (s *statement) addZones(list *row.Value, size int) bool {
	if size < cells.SmallSize || size > cells.MaxSize || len(list.Items) > 5*size {
		return false
	}
	// Writers differ in whether they count from 1 or from 0.
	for _, first := range []int{1, 0} {
		var zones [][]sudoku.Cell
		for i := range list.Items {
			zones = append(zones, cellsOfZone(&list.Items[i], first))
		}
		if found, ok := readZones(zones, size, s.rules); ok {
			found.at = list.Start()
			s.add(found)
			return true
		}
	}
	return false
}

func readZones(zones [][]sudoku.Cell, size int, named sudoku.Rules) (s statement, ok bool) {
	shape, known := sudoku.DefaultShape(size)
	if !known {
		shape = sudoku.Shape{BoxRows: 1, BoxCols: size}
	}
	regions := 0 // how many zones must be left, though one may be a row as well
	if named.Has(sudoku.Region) {
		regions = size
	}
	for _, unit := range []sudoku.Unit{sudoku.Diagonal, sudoku.Window, sudoku.Row, sudoku.Column, sudoku.Box} {
		extra := map[sudoku.Unit]sudoku.Rules{sudoku.Diagonal: sudoku.Rules{}.WithDiagonals(), sudoku.Window: sudoku.Rules{}.WithWindows()}[unit]
		units, _ := extra.Units(shape, unit)
		if len(zones) > regions && len(units) > 0 && !slices.ContainsFunc(units, func(u []sudoku.Cell) bool { return !withinAny(u, zones) }) {
			s.rules = withExtras(s.rules, extra)
		}
		for i := len(zones) - 1; i >= 0 && len(zones) > regions && Join(named, s.rules).Has(unit); i-- {
			if withinAny(zones[i], units) {
				zones = slices.Delete(zones, i, i+1)
			}
		}
	}
	if regions == 0 || len(zones) > regions {
		return s, len(zones) == 0
	}
	labels := slices.Repeat([]string{"0"}, size*size)
	for n, zone := range zones {
		for _, cell := range zone {
			if min(cell.Row, cell.Col) < 0 || max(cell.Row, cell.Col) >= size {
				return s, false
			}
			if labels[cell.Row*size+cell.Col] != "0" {
				s.badMap = fmt.Sprintf("%v is in region %s and again in region %d", cell, labels[cell.Row*size+cell.Col], n+1)
			}
			labels[cell.Row*size+cell.Col] = strconv.Itoa(n + 1)
		}
	}
	rules, err := rulesOfLabels(labels)
	if s.rules = Join(rules, s.rules); err != nil && s.badMap == "" {
		s.badMap = err.Error()
	}
	return s, true
}

// withinAny reports whether one of some groups of cells has all of the given ones.
func withinAny(wanted []sudoku.Cell, groups [][]sudoku.Cell) bool {
	return len(wanted) > 0 && slices.ContainsFunc(groups, func(group []sudoku.Cell) bool {
		return !slices.ContainsFunc(wanted, func(cell sudoku.Cell) bool { return !slices.Contains(group, cell) })
	})
}

// inequalityIn returns the key of a style that sets a sign between two cells.
func inequalityIn(v *row.Value) string {
	for i := range v.Items {
		item := &v.Items[i]
		if slices.Contains([]string{"greaterthan", "lessthan", "equal"}, item.Name) && !item.IsEmpty() {
			return item.Name
		}
		if key := inequalityIn(item); key != "" {
			return key
		}
	}
	return ""
}

// cellsOfZone returns the cells that a zone lists, or that its rectangle covers.
func cellsOfZone(zone *row.Value, first int) (all []sudoku.Cell) {
	number := func(v *row.Value, i int) int {
		if i >= len(v.Items) {
			return -1
		}
		n, _ := strconv.Atoi(v.Items[i].String())
		return min(n, cells.MaxSize+1) - first
	}
	for _, cell := range zone.Member("cells").Children() {
		all = append(all, sudoku.Cell{Col: number(&cell, 0), Row: number(&cell, 1)})
	}
	if rect := zone.Member("rect"); rect != nil {
		for row := max(-1, number(rect, 1)); row <= number(rect, 3); row++ {
			for col := max(-1, number(rect, 0)); col <= number(rect, 2); col++ {
				all = append(all, sudoku.Cell{Row: row, Col: col})
			}
		}
	}
	return all
}
