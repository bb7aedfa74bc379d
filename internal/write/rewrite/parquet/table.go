package parquet

import (
	"io"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	stored "example.com/sudoku/internal/read/dataset/parquet"
)

// groupBytes is the size of values at which a row group is full.
const groupBytes = 16 << 20

// A Table writes rows of strings in UTF-8.
type Table struct {
	file
	names []string

	// The rows that wait.
	columns []column
	size    int
}

type column struct {
	text []byte
	ends []int32
}

// NewTable returns a Table that writes to out.
func NewTable(out io.Writer, names ...string) *Table {
	return &Table{file: file{out: out}, names: names, columns: make([]column, len(names))}
}

// AddColumn adds a column, which is null in the rows so far.
func (t *Table) AddColumn(name string) {
	t.names, t.columns = append(t.names, name), append(t.columns, column{ends: make([]int32, len(t.columns[0].ends))})
	for i := range t.groups {
		t.writeChunk(&t.groups[i], name, column{ends: make([]int32, t.groups[i].Rows)})
	}
}

// Add adds a row, with a value for each column. An empty one is null.
func (t *Table) Add(values ...[]byte) error {
	for i := range t.columns {
		c := &t.columns[i]
		c.text, t.size = append(c.text, values[i]...), t.size+len(values[i])
		c.ends = append(c.ends, int32(len(c.text)))
	}
	if t.size >= groupBytes {
		t.writeGroup()
	}
	return t.err
}

func (t *Table) writeGroup() {
	group := rowGroup{Rows: int64(len(t.columns[0].ends))}
	for i, c := range t.columns {
		t.writeChunk(&group, t.names[i], c)
		t.columns[i] = column{c.text[:0], c.ends[:0]}
	}
	t.groups, t.size = append(t.groups, group), 0
}

func (t *Table) writeChunk(group *rowGroup, name string, c column) {
	to, from := t.newChunk(stored.Leaf{Path: []string{name}, Type: format.ByteArray, Present: 1}, format.Snappy), int32(0)
	for _, end := range c.ends {
		if end == from {
			to.addRow(nil)
		} else {
			to.addRow(c.text[from:end])
		}
		from = end
	}
	to.writeData(format.Plain)
	group.add(to)
}

// Close writes the rows that wait, and the footer.
func (t *Table) Close() error {
	if len(t.columns[0].ends) > 0 {
		t.writeGroup()
	}
	schema := []format.SchemaElement{{Name: "schema", NumChildren: thrift.New(int32(len(t.names)))}}
	for _, name := range t.names {
		e := optional(name, format.ByteArray)
		e.ConvertedType, e.LogicalType.Value = thrift.New(deprecated.UTF8), new(format.StringType)
		schema = append(schema, e)
	}
	return t.end(t.encode(schema...), nil)
}
