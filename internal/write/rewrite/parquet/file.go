// Package parquet writes Parquet files: a [Copier] chosen rows of others, and a [Table]
// rows of strings. All that a file says of itself is counted as it is written.
//
// The root package of parquet-go is not used: it adds half to the command's start-up
// time, and writes a schema anew from what it understood of it.
package parquet

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const magic = "PAR1"

var compact = new(thrift.CompactProtocol)

// A file takes one chunk after another, and then its footer.
type file struct {
	out    io.Writer
	offset int64
	err    error // the first

	groups []rowGroup
	codecs map[format.CompressionCodec]compress.Codec
	page   page
}

// The library's own structures would claim that no chunk and no page has a null.
type (
	rowGroup struct {
		Chunks  []columnChunk          `thrift:"1,required"`
		Bytes   int64                  `thrift:"2,required"`
		Rows    int64                  `thrift:"3,required"`
		Sorting []format.SortingColumn `thrift:"4,optional"`
	}
	columnChunk struct {
		Unused int64     `thrift:"2,required"`
		Meta   chunkMeta `thrift:"3,required"`
	}
	chunkMeta struct {
		Type             format.Type                `thrift:"1,required"`
		Encodings        []format.Encoding          `thrift:"2,required"`
		Path             []string                   `thrift:"3,required"`
		Codec            format.CompressionCodec    `thrift:"4,required"`
		Entries          int64                      `thrift:"5,required"`
		Bytes            int64                      `thrift:"6,required"`
		StoredBytes      int64                      `thrift:"7,required"`
		DataOffset       int64                      `thrift:"9,required"`
		DictionaryOffset int64                      `thrift:"11,optional"`
		Statistics       *statistics                `thrift:"12,optional"`
		Pages            []format.PageEncodingStats `thrift:"13,optional"`
	}
	statistics struct {
		Nulls int64 `thrift:"3,required"`
	}
	pageHeader struct {
		Type        format.PageType              `thrift:"1,required"`
		Bytes       int32                        `thrift:"2,required"`
		StoredBytes int32                        `thrift:"3,required"`
		Data        *dataHeader                  `thrift:"5,optional"`
		Dictionary  *format.DictionaryPageHeader `thrift:"7,optional"`
	}
	dataHeader struct {
		Entries     int32           `thrift:"1,required"`
		Values      format.Encoding `thrift:"2,required"`
		Definitions format.Encoding `thrift:"3,required"`
		Repetitions format.Encoding `thrift:"4,required"`
	}
	// An afterSchema is the rest of a footer. Its fields count on from the schema's.
	afterSchema struct {
		Rows      int64             `thrift:"1,required"`
		Groups    []rowGroup        `thrift:"2,required"`
		Metadata  []format.KeyValue `thrift:"3,optional"`
		CreatedBy string            `thrift:"4,optional"`
	}
)

// keep notes an error, and returns the data that came with it.
func (f *file) keep(data []byte, err error) []byte {
	if f.err == nil {
		f.err = err
	}
	return data
}

func (f *file) write(data []byte) {
	if f.err == nil {
		_, f.err = f.out.Write(data)
	}
	f.offset += int64(len(data))
}

func (f *file) begin() {
	if f.offset == 0 {
		f.write([]byte(magic))
	}
}

func (g *rowGroup) add(c *chunk) {
	g.Chunks, g.Bytes = append(g.Chunks, columnChunk{Meta: c.meta}), g.Bytes+c.meta.Bytes
}

func (f *file) rows() (rows int64) {
	for _, g := range f.groups {
		rows += g.Rows
	}
	return rows
}

// end writes the footer. The schema is encoded, and starts with its root.
func (f *file) end(schema [][]byte, metadata []format.KeyValue) error {
	const nextField, version, longList = 1 << 4, 1, 0xf0
	footer := binary.AppendVarint([]byte{nextField | byte(thrift.I32)}, version)
	footer = binary.AppendUvarint(append(footer, nextField|byte(thrift.LIST), longList|byte(thrift.STRUCT)), uint64(len(schema)))
	footer = append(footer, slices.Concat(schema...)...)
	// Some readers take short cuts with the pages of a writer that they know.
	footer = append(footer, f.keep(thrift.Marshal(compact, afterSchema{f.rows(), f.groups, metadata, "sudoku"}))...)
	f.begin()
	f.write(append(binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), magic...))
	return f.err
}

func (f *file) encode(elements ...format.SchemaElement) (encoded [][]byte) {
	for i := range elements {
		encoded = append(encoded, f.keep(thrift.Marshal(compact, &elements[i])))
	}
	return encoded
}

func optional(name string, kind format.Type) format.SchemaElement {
	return format.SchemaElement{Name: name, Type: thrift.New(kind), RepetitionType: thrift.New(format.Optional)}
}
