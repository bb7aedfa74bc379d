package row

import (
	"bytes"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/cells"
	"example.com/sudoku/internal/read/scratch"
	"example.com/sudoku/internal/read/text"
)

const (
	// MaxDepth is how deep values may nest.
	MaxDepth = 64

	// MaxColumn is how many boards of one list wait for a list of their answers.
	MaxColumn = 100_000

	// A weight counts values, and texts by the memory of as many.
	bytesPerValue = 128
	recordsWeight = 50_000        // of one list of records
	totalWeight   = 7 * MaxColumn // allows several columns

	shortList = 64
)

// A Tree builds the values of a document from its parser's events. When a
// collection grows long it streams: its items are given as rows of their own. That
// bounds the memory, and depends on nothing but the text.
type Tree struct {
	Cells  *cells.Settings
	Format string // of its rows
	Give   func(Row)

	// NamesRecur says that members are named after their kind, as in XML, and not by keys.
	NamesRecur bool

	// KeepsRecords says that the lists within a record, such as its samples, must stay
	// in it. Then only a document's own lists stream, once it is longer than a record can be.
	KeepsRecords bool

	frames  []frame
	items   []Value // of all the open frames
	closed  scratch.Pool[Value]
	weight  int
	length  int // of the document so far, at least
	streams int // how many have begun
}

// A frame is an open list or object.
type frame struct {
	Value
	first, weight int

	streams bool
	set     string
	pack    *Pack
}

// A Collection is one that streams, and how it stands in its document.
type Collection struct {
	kinds   [MaxDepth]Kind // of all that is open
	depth   int
	streams int
	top     frame
	weight  int
}

// Collection returns the innermost open value, which must stream.
func (t *Tree) Collection() Collection {
	c := Collection{depth: len(t.frames), streams: t.streams, top: *t.top(), weight: t.weight}
	c.top.first = 0
	for i := range t.frames {
		c.kinds[i] = t.frames[i].Kind
	}
	return c
}

// Enter has a tree with nothing open go on in the collection of another. What is
// around that stays empty, so it reads alike only for as long as its Collection stays the same.
func (t *Tree) Enter(c Collection) {
	if len(t.frames) > 0 {
		return
	}
	for _, kind := range c.kinds[:c.depth-1] {
		t.frames = append(t.frames, frame{Value: Value{Kind: kind}})
	}
	t.frames, t.weight, t.streams = append(t.frames, c.top), c.weight, c.streams
}

// Depth returns how many values are open.
func (t *Tree) Depth() int { return len(t.frames) }

// Top returns the innermost open value, without its items.
func (t *Tree) Top() *Value { return &t.top().Value }

// Held returns the items that the innermost open value holds.
func (t *Tree) Held() []Value { return t.items[t.top().first:] }

// Streams reports whether the innermost open value gives its items as they come.
func (t *Tree) Streams() bool { return len(t.frames) > 0 && t.top().streams }

func (t *Tree) top() *frame { return &t.frames[len(t.frames)-1] }

// TooDeep returns the error for a value that is past MaxDepth.
func TooDeep(at text.Position) *text.Error {
	return text.Errorf(text.ErrLimit, at, "values nest deeper than the limit of %d levels", MaxDepth)
}

// Root returns the outermost open value, without its items.
func (t *Tree) Root() *Value { return &t.frames[0].Value }

// Open starts a list or an object.
func (t *Tree) Open(kind Kind, name string, at text.Position) *text.Error {
	if len(t.frames) == MaxDepth {
		return TooDeep(at)
	}
	if len(t.frames) == 0 {
		t.length = 0
	}
	t.frames = append(t.frames, frame{Value: Value{Kind: kind, Name: name, At: at}, first: len(t.items)})
	return nil
}

// Close ends the innermost value and returns it, with its weight, for Add.
func (t *Tree) Close() (v Value, weight int) {
	f := t.top()
	if v = f.Value; f.streams {
		v.Kind = Streamed
	} else {
		v.Items = t.closed.Clone(t.Cells.Lease, t.Held())
	}
	weight = f.weight
	clear(t.Held())
	t.items, t.frames, t.weight = t.items[:f.first], t.frames[:len(t.frames)-1], t.weight-weight
	return v, weight
}

// Add adds an item to the innermost value. Its weight is 0 unless Close gave one.
func (t *Tree) Add(v Value, weight int) {
	f := t.top()
	if t.length += len(v.Name) + len(v.Text) + len(`"",`); f.streams {
		t.give(f, v)
		return
	}
	count := len(t.items) - f.first
	if count > shortList && (v.Kind == List || count > cells.MaxSize*cells.MaxSize || len(v.Text) > cells.MaxRow) {
		v, weight = t.shrink(v, weight)
	}
	weight += 1 + len(v.Text)/(4*bytesPerValue)
	t.items, f.weight, t.weight = append(t.items, v), f.weight+weight, t.weight+weight
	if t.isLong(f, &v, count) {
		t.stream()
	}
}

// shrink keeps an item of a long list in less memory.
func (t *Tree) shrink(v Value, weight int) (Value, int) {
	if len(v.Text) < cells.MaxCells {
		v.Text = bytes.Clone(v.Text) // or it would keep its whole buffer
	}
	if v.Kind == List {
		if b := v.ListedBoard(t.Cells); b.Size != 0 {
			return Value{Kind: Cells, Name: v.Name, At: v.At, Board: &b}, 2
		}
	}
	return v, weight
}

// isLong reports whether a collection must stream. Bare boards within an object wait
// longest, since a column of their answers may follow.
func (t *Tree) isLong(f *frame, last *Value, count int) bool {
	isRoot := len(t.frames) == 1
	isCollection := func(outer frame) bool { return outer.Kind == List || outer.streams }
	switch {
	case t.KeepsRecords && !isRoot && (t.length < text.MaxRecord || slices.ContainsFunc(t.frames[:len(t.frames)-1], isCollection)):
		return false
	case count >= MaxColumn, t.weight > totalWeight && f.weight*len(t.frames) >= t.weight:
		return true
	case isRoot && f.Kind == List && len(last.Text) > cells.MaxRow:
		return count > shortList
	case isRoot, last.Kind == Object:
		return count > cells.MaxCells || count > shortList && f.weight > recordsWeight
	}
	return false
}

// stream makes the innermost value give its items, from the first on.
func (t *Tree) stream() {
	t.Cells.Lease.Keep() // what is open now outlasts its row
	f, held := t.top(), t.Held()
	f.streams, f.set, f.pack, t.streams = true, t.path(), t.pack(), t.streams+1
	var early []Value
	if first := slices.IndexFunc(held, func(v Value) bool { return t.IsRecord(&v) }); f.Kind == Object && first > 0 {
		early = slices.Clone(held[:first])
		t.Give(Row{Value: Value{Kind: Object, At: f.At, Items: append(early, Value{Kind: Streamed})}, Format: t.Format, Set: f.set + ".", Pack: f.pack})
		f.pack = &Pack{early, f.pack}
	}
	for _, v := range held[len(early):] {
		t.give(f, v)
	}
	clear(held)
	t.items, t.weight, f.weight = t.items[:f.first], t.weight-f.weight, 0
}

func (t *Tree) give(f *frame, v Value) {
	r := Row{Value: v, Format: t.Format, Set: f.set + "[]", Pack: f.pack}
	switch {
	case v.Kind == Streamed:
		return
	case t.NamesRecur:
		r.Set = JoinPath(f.set, v.Name) + "[]"
	case f.Kind == Object:
		r.Label = Value{Kind: Text, Text: []byte(v.Name)}
	}
	// A member that is no record may be one that was meant for those before it.
	if f.Kind == Object && v.IsScalar() && !t.IsRecord(&v) && !cells.IsCount([]byte(v.Name)) {
		r = Row{Value: Value{Kind: Object, At: v.At, Items: []Value{{Kind: Streamed}, v}}, Format: t.Format, Set: f.set + ".", Pack: f.pack}
	}
	t.Give(r)
}

// path returns the path to the innermost open value.
func (t *Tree) path() string {
	var path strings.Builder
	for i := 1; i < len(t.frames); i++ {
		if t.frames[i-1].Kind == List {
			path.WriteString("[]")
		} else {
			path.WriteString("." + t.frames[i].Name)
		}
	}
	return strings.TrimPrefix(path.String(), ".")
}

// pack returns what the objects around the innermost value have said so far.
func (t *Tree) pack() (pack *Pack) {
	for i := range len(t.frames) - 1 {
		if f := &t.frames[i]; f.Kind == Object {
			pack = &Pack{slices.Clone(t.items[f.first:t.frames[i+1].first]), pack}
		}
	}
	return pack
}

// Reset forgets all that is open, without a look at it.
func (t *Tree) Reset() { t.frames, t.items, t.weight = t.frames[:0], t.items[:0], 0 }

// Abandon closes all that is open and returns the document so far, without the
// record that was cut: the item in the innermost collection of texts or objects.
func (t *Tree) Abandon() (v Value) {
	holdsRecords := false
	for len(t.frames) > 0 {
		if holdsRecords {
			t.Add(v, 0)
		}
		v, _ = t.Close()
		holdsRecords = holdsRecords || v.Kind == Streamed || (v.IsSequence() || len(t.frames) == 0) && v.Any(t.IsRecord)
	}
	if !holdsRecords {
		return Value{}
	}
	return v
}

// IsRecord reports whether an item is more than a cell or a row.
func (t *Tree) IsRecord(v *Value) bool {
	return v.Kind == Cells || len(v.Text) > cells.MaxRow+cells.ClassicSize || v.ListedBoard(t.Cells).Size != 0 ||
		v.Any(t.IsRecord)
}
