package parquet

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
)

const (
	magic     = "PAR1"
	maxFooter = 64 << 20
)

// The footer's structures, cut down to the fields in use: with the statistics,
// a file of many row groups would take many times the memory.
type (
	fileFooter struct {
		Schema []schemaElement `thrift:"2,required"`
		Rows   int64           `thrift:"3,required"`
		Groups []rowGroup      `thrift:"4,required"`

		stored []byte
		root   *field // of Schema
	}
	schemaElement struct {
		Type       format.Type                `thrift:"1,optional"`
		TypeLength int32                      `thrift:"2,optional"`
		Repetition format.FieldRepetitionType `thrift:"3,optional"`
		Name       string                     `thrift:"4,required"`
		Children   int32                      `thrift:"5,optional"`
		Converted  deprecated.ConvertedType   `thrift:"6,optional"`
		Scale      int32                      `thrift:"7,optional"`
		Logical    struct {
			Map     *struct{} `thrift:"2,optional"`
			List    *struct{} `thrift:"3,optional"`
			UUID    *struct{} `thrift:"14,optional"`
			Float16 *struct{} `thrift:"15,optional"`
		} `thrift:"10,optional"`
	}
	rowGroup struct {
		Chunks []columnChunk `thrift:"1,required"`
		Rows   int64         `thrift:"3,required"`
	}
	columnChunk struct {
		Path string `thrift:"1,optional"`
		Meta struct {
			Codec            format.CompressionCodec `thrift:"4,required"`
			Values           int64                   `thrift:"5,required"`
			DataOffset       int64                   `thrift:"9,required"`
			DictionaryOffset int64                   `thrift:"11,optional"`
		} `thrift:"3,optional"`
		Encryption *struct{} `thrift:"8,optional"`
	}
)

var errFooter = errors.New("its footer is damaged")

func readFooter(r *io.SectionReader) (*fileFooter, error) {
	var tail [4 + len(magic)]byte
	end := r.Size() - int64(len(tail))
	if end >= 0 {
		if err := dataset.ReadAt(r, tail[:], end); err != nil {
			return nil, err
		}
	}
	size := int64(binary.LittleEndian.Uint32(tail[:]))
	if string(tail[4:]) != magic || size > end {
		return nil, dataset.Failf("the Parquet file is cut off or corrupt: its footer, without which no row can be read, is missing")
	}
	if size > maxFooter {
		return nil, dataset.TooLarge("the Parquet footer", maxFooter, "")
	}
	data := make([]byte, size)
	if err := dataset.ReadAt(r, data, end-size); err != nil {
		return nil, err
	}
	footer := &fileFooter{stored: data}
	if _, err := decodeThrift(data, footer); err != nil {
		return nil, errFooter
	}
	rows := int64(0)
	for _, group := range footer.Groups {
		if group.Rows < 0 {
			return nil, errors.New("a row group has a negative size")
		}
		rows += group.Rows
	}
	if rows != footer.Rows {
		return nil, errors.New("its row groups do not add up to its rows")
	}
	var err error
	footer.root, err = parseSchema(footer.Schema)
	return footer, err
}

// decodeThrift decodes the start of data into v and returns the bytes used.
func decodeThrift(data []byte, v any) (int, error) {
	source, ok := new(thrift.CompactProtocol).NewReaderFromBytes(data).(thriftBytes)
	if !ok {
		return 0, errors.ErrUnsupported
	}
	err := thrift.NewDecoder(&boundedThrift{thriftBytes: source}).Decode(v)
	return source.BytesRead(), err
}

type thriftBytes interface {
	thrift.Reader
	Discard(n int) (int, error)
}

// boundedThrift limits the structures that are open or promised. The decoder
// allocates and recurses as far as the data says, and running out of memory or
// stack is no panic that could be recovered.
type boundedThrift struct {
	thriftBytes
	pending int
}

func (r *boundedThrift) expect(t thrift.Type, count int) error {
	const maxPending = 1 << 18
	if t == thrift.STRUCT {
		r.pending += count
	}
	if r.pending > maxPending || t == thrift.MAP || t == thrift.SET {
		return errors.New("implausible structure")
	}
	return nil
}

func (r *boundedThrift) ReadField() (thrift.Field, error) {
	field, err := r.thriftBytes.ReadField()
	if err != nil {
		return field, err
	}
	if field.Type == thrift.STOP {
		r.pending--
	}
	return field, r.expect(field.Type, 1)
}

func (r *boundedThrift) ReadList() (thrift.List, error) {
	list, err := r.thriftBytes.ReadList()
	if err != nil {
		return list, err
	}
	if list.Type == thrift.LIST {
		return list, errors.New("a list of lists")
	}
	return list, r.expect(list.Type, int(list.Size))
}
