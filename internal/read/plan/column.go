package plan

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/names"
	"example.com/sudoku/internal/read/row"
	"example.com/sudoku/internal/read/rules"
	"example.com/sudoku/internal/read/walk"
)

// A column is one path through the rows of a set. It does not change once a row has it.
type column struct {
	name, path string
	number     int // among those of its set
	names.Meaning
	own   names.Meaning // of its name alone
	rules rules.Field

	unplanned choice // for the plans that were made before it came
}

// A schema is the columns that the rows of one set have shown.
type schema struct {
	root    *column
	columns []*column
	group   string // see Record

	children [][]*column // by the number of their column
	byName   map[memberKey]*column

	byPosition bool // the rows are those of a table
	flags      [3]flag
	found      *[3]bool // whether any set has had their fields
}

type memberKey struct {
	outer int
	name  string
}

// A flag is a field that the user has named.
type flag struct {
	path    string // from the set's rows on
	sense   names.Sense
	isCount bool // it gives the number of a column
}

// meaningOf returns the meaning of the field that the nth flag names.
func (s *schema) meaningOf(n int) names.Meaning {
	s.found[n] = true
	return names.Meaning{Sense: s.flags[n].sense, Rank: names.Flagged, Certain: true}
}

func newSchema(first *walk.Row, opts *Options, found *[3]bool) *schema {
	s := &schema{byPosition: first.Header != nil, group: names.GroupOf(first.Set), byName: map[memberKey]*column{}, found: found}
	s.flags = [...]flag{{path: opts.PuzzleField, sense: names.Puzzle}, {sense: names.Answer}, {path: opts.IDField, sense: names.ID}}
	if opts.NamesAnswer() {
		s.flags[1].path = opts.AnswerField
	}
	for i := range s.flags {
		f := &s.flags[i]
		f.path = strings.TrimPrefix(f.path, first.Set+".")
		f.isCount = cells.IsCount([]byte(f.path)) && first.Member(f.path) == nil
	}
	// The rows of a list go by its name, if a flag gives that or it is one for answers.
	s.root = s.add(&column{})
	if set := strings.TrimSuffix(first.Set, "[]"); set != "" {
		for name := range strings.SplitSeq(set, ".") {
			outer := s.root.own
			if s.root.own = names.Of(name); outer.Sense == names.Answer {
				s.root.own = s.root.own.Within(outer)
			}
		}
		if first.Kind != row.Object {
			s.root.Meaning = s.flagged(names.Meaning{}, row.LastName(set), set, "")
		}
	}
	return s
}

func (s *schema) add(c *column) *column {
	c.number, c.unplanned.column, s.columns, s.children = len(s.columns), c, append(s.columns, c), append(s.children, nil)
	return c
}

// child returns the column of an object's nth member.
func (s *schema) child(outer *column, n int, name string) *column {
	children := s.children[outer.number]
	if n < len(children) && children[n].name == name {
		return children[n]
	}
	// Two columns of a table may have one name, or none.
	key, number := name, strconv.Itoa(n+1)
	if name == "" {
		key = number
	}
	if c := s.byName[memberKey{outer.number, key}]; c != nil && c.name == name && (!s.byPosition || n != len(children)) {
		return c
	}
	if outer != s.root {
		number = ""
	}
	c := s.add(&column{path: row.JoinPath(outer.path, key)})
	c.name, c.own = name, s.flagged(names.Of(name), name, c.path, number)
	c.Meaning = c.own.Within(outer.Meaning)
	// A data set names the leaves of a struct with dots.
	if group, leaf, ok := strings.Cut(name, "."); ok && c.Rank != names.Flagged && names.Of(leaf).Sense != names.Unknown {
		c.Meaning = s.flagged(names.Of(leaf), leaf, "", "").Within(names.Of(group))
	}
	if outer.Sense != names.Response && c.Rank != names.Flagged && !rules.IsAboutSymmetry(c.path) {
		c.rules = rules.FieldOf(name)
	}
	s.children[outer.number], s.byName[memberKey{outer.number, key}] = append(children, c), c
	return c
}

// part returns a column within another: the items of a list, a side of a chat, or
// a path that a flag gives.
func (s *schema) part(outer *column, name, path string, m, own names.Meaning) *column {
	key := memberKey{outer.number, name}
	if s.byName[key] == nil {
		s.byName[key] = s.add(&column{name: outer.name, path: path, Meaning: m, own: own})
	}
	return s.byName[key]
}

// flagged returns the meaning of a field in the light of the user's flags.
func (s *schema) flagged(m names.Meaning, name, path, number string) names.Meaning {
	for n, f := range s.flags {
		if f.path != "" && (strings.EqualFold(f.path, name) || strings.EqualFold(f.path, path) || f.isCount && f.path == number) {
			return s.meaningOf(n)
		}
	}
	return m
}

// An entry is a row in its fields.
type entry struct {
	walk.Row
	set    *set
	fields []field
	index  map[*column][]int
}

// A field is one value of a row, in its column.
type field struct {
	*column
	value *row.Value
}

// in returns the row's first value in a column, or nil. The column may be nil.
func (e *entry) in(c *choice) *row.Value {
	for v := range e.allIn(c) {
		return v
	}
	return nil
}

func isFilled(v *row.Value) bool { return v != nil && !v.IsEmpty() }

// placeOf returns a column, or if the row has nothing there, the alias that it fills.
func (e *entry) placeOf(c *choice) *choice {
	if c == nil || c.aliases == nil {
		return c
	}
	isUsed := func(place *choice) bool {
		for v := range e.valuesIn(place) {
			if isFilled(v) {
				return true
			}
		}
		return false
	}
	if i := slices.IndexFunc(c.aliases, isUsed); i >= 0 && !isUsed(c) {
		return c.aliases[i]
	}
	return c
}

// allIn yields the row's values in a column, or in its alias.
func (e *entry) allIn(c *choice) iter.Seq[*row.Value] { return e.valuesIn(e.placeOf(c)) }

func (e *entry) valuesIn(c *choice) iter.Seq[*row.Value] {
	return func(yield func(*row.Value) bool) {
		switch {
		case c == nil:
		case len(e.fields) > sampleSize:
			for _, i := range e.indexed()[c.column] {
				if !yield(e.fields[i].value) {
					return
				}
			}
		default:
			for _, f := range e.fields {
				if f.column == c.column && !yield(f.value) {
					return
				}
			}
		}
	}
}

// indexed keeps the time for a very wide row linear.
func (e *entry) indexed() map[*column][]int {
	if e.index == nil {
		e.index = make(map[*column][]int, len(e.fields))
		for i, f := range e.fields {
			e.index[f.column] = append(e.index[f.column], i)
		}
	}
	return e.index
}
