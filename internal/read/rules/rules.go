// Package rules reads what the fields of a record, and the document around it, say
// about its rules. Rules are known by their exact names; a sentence is never interpreted.
package rules

import (
	"cmp"
	"strings"
	"unicode"

	"example.com/sudoku"
	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/text"
)

// A Field is what a field says about the rules, going by its name.
type Field uint8

// The kinds of field.
const (
	None       Field = iota
	variant          // whatever it says is about the rules
	prose            // likewise, under another name
	kind             // it may name a variant, or be anything else, as "type" is
	Regions          // a map
	box              // the shape of the boxes
	otherRules       // its items are cages, thermometers and the like
	toggle           // it is named after a rule, and on or off
	fieldKinds
)

// FieldOf returns what a field of some name says.
func FieldOf(name string) Field {
	switch name = squeezed(row.LastName(name)); name {
	case "variant", "variants", "sudokuvariant", "puzzlevariant", "variantname", "varianttype":
		return variant
	case "rules", "rule", "ruleset", "extrarules":
		return prose
	case "type", "kind", "puzzletype", "sudokutype", "gametype", "constraints":
		return kind
	case "regions", "regionmap":
		return Regions
	case "box":
		return box
	case "cages", "killercage", "killercages", "thermos", "thermometer", "thermometers", "arrows", "kropki",
		"inequalities", "extraregions":
		return otherRules
	}
	if toggledRule(name) != "" {
		return toggle
	}
	return None
}

// squeezed returns a name in lower case, without the breaks between its words.
func squeezed(name string) string {
	if len(name) > cells.MaxRow {
		return ""
	}
	return strings.Map(func(char rune) rune {
		if char == ' ' || char == '_' || char == '-' || char == '@' {
			return -1
		}
		return unicode.ToLower(char)
	}, name)
}

// toggledRule returns the rule that a name such as "is_diagonal" stands for, or "".
func toggledRule(name string) string {
	switch rule := strings.TrimPrefix(squeezed(row.LastName(name)), "is"); rule {
	case "diagonal", "diagonals", "windoku", "hyper", "jigsaw", "killer", "thermo", "antiknight", "antiking", "nonconsecutive":
		return rule
	}
	return ""
}

// IsAboutSymmetry reports whether the fields within one, such as "diagonal", say nothing of rules.
func IsAboutSymmetry(name string) bool { return strings.Contains(strings.ToLower(name), "symmetr") }

// A statement is what one or more fields say. The zero value says nothing.
type statement struct {
	made      bool
	rules     sudoku.Rules
	shape     sudoku.Shape
	undecided string // why the rules cannot be checked
	unclear   string // likewise, unless the user names the rules

	badMap   string
	doubtful bool // badMap counts only in a jigsaw: the field may hold countries, say
	at       text.Position
}

func (s *statement) add(other statement) {
	s.made, s.rules, s.shape = s.made || other.made, Join(s.rules, other.rules), cmp.Or(s.shape, other.shape)
	s.undecided, s.unclear = cmp.Or(s.undecided, other.undecided), cmp.Or(s.unclear, other.unclear)
	if s.badMap == "" || s.doubtful && other.badMap != "" {
		s.badMap, s.doubtful, s.at = other.badMap, other.doubtful, other.at
	}
}

func statementOf(f Field, v *row.Value) (s statement) {
	switch {
	case v.IsEmpty():
	case f == Regions:
		return readRegions(v)
	case f == box:
		s.shape = shapeOf(v)
		s.made = s.shape != sudoku.Shape{}
	case f == otherRules && !isNothing(v):
		return statement{made: true, undecided: "the record has " + text.Quote(v.Name) + ", whose rules cannot be checked"}
	case f == toggle:
		if named := readNames(variant, toggledRule(v.Name), v.Start()); isOn(v) || named.undecided != "" && !v.IsScalar() && !isOff(v) {
			return named
		}
	case f == otherRules:
	case v.IsScalar():
		return readNames(f, v.String(), v.Start())
	default:
		for i := range v.Items {
			s.add(statementOfItem(f, &v.Items[i]))
		}
	}
	return s
}

// shapeOf reads "2x3", [2, 3] or {"rows": 2, "cols": 3}. It returns zero for anything else.
func shapeOf(v *row.Value) sudoku.Shape {
	written := strings.Replace(v.String(), "×", "x", 1)
	if len(v.Items) == 2 {
		rows, columns := &v.Items[0], &v.Items[1]
		if names.Among("cols columns width w", squeezed(rows.Name)) {
			rows, columns = columns, rows
		}
		written = rows.String() + "x" + columns.String()
	}
	shape, _ := sudoku.ParseShape(written)
	return shape
}

// statementOfItem reads an item of a list, or a member as in {"name": "killer"} and {"diagonal": true}.
func statementOfItem(f Field, item *row.Value) statement {
	switch own := FieldOf(item.Name); {
	case item.Name == "" || item.Name == "name" || item.Name == "id":
		return statementOf(f, item)
	case own != None && own != toggle:
		return statementOf(own, item)
	case isOff(item):
		return statement{}
	case isOn(item):
		return readNames(f, item.Name, item.Start())
	}
	return readNames(kind, item.Name, item.Start())
}

func lowerCase(v *row.Value) string { return strings.ToLower(strings.TrimSpace(v.String())) }

// isOn reports whether a value says yes, or is an object with a member that does.
func isOn(v *row.Value) bool {
	if v.Kind == row.Object {
		return v.Any(func(member *row.Value) bool { return lowerCase(member) == "true" })
	}
	return v.IsScalar() && names.Among("true yes on 1 1.0", lowerCase(v))
}

func isOff(v *row.Value) bool {
	return isNothing(v) || !isOn(v) && v.Any(func(member *row.Value) bool { return lowerCase(member) == "false" })
}

// isNothing reports whether a value is one of the ways to write that there is none.
func isNothing(v *row.Value) bool {
	if v.IsScalar() {
		return names.Among(" 0 0.0 false no off none null nan n/a na - [] {}", lowerCase(v))
	}
	return v.Kind != row.Cells && !v.Any(func(item *row.Value) bool { return !isNothing(item) })
}

// Declared is what a row and the document around it say. A nil one says nothing.
type Declared struct{ said [fieldKinds]statement }

// With returns what is declared with a further field.
func (d *Declared) With(f Field, v *row.Value) *Declared { return d.with(f, statementOf(f, v)) }

func (d *Declared) with(f Field, s statement) *Declared {
	if !s.made {
		return d
	}
	if d == nil {
		d = new(Declared)
	}
	d.said[f].add(s)
	return d
}

// Within takes what is around a row where the row has no such field of its own.
func (d *Declared) Within(outer *Declared) *Declared {
	if d == nil || outer == nil {
		return cmp.Or(d, outer)
	}
	for f := range d.said {
		if !d.said[f].made {
			d.said[f] = outer.said[f]
		}
	}
	return d
}

// Equal reports whether two say the same.
func (d *Declared) Equal(other *Declared) bool {
	return d == other || d != nil && other != nil && *d == *other
}

// Shape returns the declared shape of the boxes, or zero.
func (d *Declared) Shape() sudoku.Shape {
	if d == nil {
		return sudoku.Shape{}
	}
	return d.said[box].shape
}

func (d *Declared) all() (all statement) {
	for f := 0; d != nil && f < len(d.said); f++ {
		if d.said[f].made {
			all.add(d.said[f])
		}
	}
	return all
}

// Chosen is what the user says about the rules of every record.
type Chosen struct {
	Rules sudoku.Rules

	// RulesNamed says that they were named, if only as classic. That settles a sentence.
	RulesNamed bool
}

// AddNames adds a list of rules, as --rules gives it.
func (c *Chosen) AddNames(list string) error {
	named, err := sudoku.ParseRules(list)
	c.Rules, c.RulesNamed = Join(c.Rules, named), true
	return err
}

// For returns the rules for a board, or why they cannot be checked, or what is wrong with them.
func (d *Declared) For(c Chosen, shape sudoku.Shape, at text.Position) (_ sudoku.Rules, undecided string, _ *text.Error) {
	if d == nil && c.Rules == (sudoku.Rules{}) {
		return c.Rules, "", nil
	}
	all := d.all()
	rules := Join(all.rules, c.Rules)
	switch unfit := rules.Fit(shape); {
	case all.undecided != "":
		return sudoku.Rules{}, all.undecided, nil
	case all.unclear != "" && !c.RulesNamed:
		return sudoku.Rules{}, all.unclear, nil
	case all.badMap != "" && (!all.doubtful || lacksMap(rules)):
		return sudoku.Rules{}, "", text.Malformed(all.at, "%s", all.badMap)
	case lacksMap(rules):
		return rules, `the record is a jigsaw with no map of its regions; give it a field "regions", or use --regions`, nil
	case unfit != nil:
		return sudoku.Rules{}, "", text.Malformed(at, "%v", unfit)
	case areBoxes(rules, shape):
		return withExtras(sudoku.Rules{}, rules), "", nil
	}
	return rules, "", nil
}

// Changes reports whether what is declared says more than the user has.
func (d *Declared) Changes(c Chosen) bool {
	all := d.all()
	isMore := Join(c.Rules, all.rules) != c.Rules || all.shape != sudoku.Shape{} && all.shape.Size() != cells.ClassicSize
	return isMore || all.undecided != "" || all.unclear != "" && !c.RulesNamed || all.badMap != "" && !all.doubtful
}

// Join returns rules with the units of both. The map is the first's, if it has one.
func Join(a, b sudoku.Rules) sudoku.Rules {
	if b.Has(sudoku.Region) && (!a.Has(sudoku.Region) || lacksMap(a)) {
		a, b = b, a
	}
	return withExtras(a, b)
}

// withExtras adds the diagonals and windows of other rules.
func withExtras(rules, other sudoku.Rules) sudoku.Rules {
	if other.Has(sudoku.Diagonal) {
		rules = rules.WithDiagonals()
	}
	if other.Has(sudoku.Window) {
		rules = rules.WithWindows()
	}
	return rules
}
