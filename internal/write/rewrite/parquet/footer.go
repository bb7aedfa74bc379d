package parquet

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset"
)

var compact = new(thrift.CompactProtocol)

// A footer is a file's metadata, decoded and as it is stored.
type footer struct {
	format.FileMetaData
	fields []storedField
}

type storedField struct {
	thrift.Field
	value []byte
}

// The fields of a footer that depend on its rows, and the last that is not about encryption.
const rowsField, groupsField, lastField = 3, 4, 7

func readFooter(file *io.SectionReader) (*footer, error) {
	var tail [4 + len(magic)]byte
	end := file.Size() - int64(len(tail))
	if err := dataset.ReadAt(file, tail[:], end); err != nil {
		return nil, err
	}
	size := int64(binary.LittleEndian.Uint32(tail[:]))
	if string(tail[4:]) != magic || size > end {
		return nil, errors.New("its footer is missing")
	}
	data, f := make([]byte, size), new(footer)
	if err := dataset.ReadAt(file, data, end-size); err != nil {
		return nil, err
	}
	if err := thrift.NewDecoder(compact.NewReaderFromBytes(data)).Decode(&f.FileMetaData); err != nil {
		return nil, err
	}
	return f, f.split(data)
}

func (f *footer) split(data []byte) error {
	r := compact.NewReaderFromBytes(data)
	for id := int16(0); ; {
		field, err := r.ReadField()
		if field.Delta {
			field.ID += id
		}
		if id = field.ID; err != nil || field.Type == thrift.STOP || id > lastField {
			return err
		}
		from := r.BytesRead()
		switch field.Type {
		case thrift.LIST:
			err = thrift.NewDecoder(r).Decode(new([]struct{}))
		case thrift.BINARY:
			_, err = r.ReadBytes()
		default:
			_, err = r.ReadInt64()
		}
		if err != nil {
			return err
		}
		f.fields = append(f.fields, storedField{field, data[from:r.BytesRead()]})
	}
}

// with returns the end of a file that has other rows.
func (f *footer) with(rows int64, groups []format.RowGroup) (stored []byte, err error) {
	previous := int16(0)
	for _, field := range f.fields {
		switch field.ID {
		case rowsField:
			field.value = binary.AppendVarint(nil, rows)
		case groupsField:
			if field.value, err = thrift.Marshal(compact, groups); err != nil {
				return nil, err
			}
		}
		if step := field.ID - previous; step > 0 {
			stored = append(stored, byte(step)<<4|byte(field.Type))
		} else {
			stored = binary.AppendVarint(append(stored, byte(field.Type)), int64(field.ID))
		}
		stored, previous = append(stored, field.value...), field.ID
	}
	stored = append(stored, byte(thrift.STOP))
	return append(binary.LittleEndian.AppendUint32(stored, uint32(len(stored))), magic...), nil
}

// A leaf is a column of values. Each has two levels: how many optional and repeated
// fields on its path are present, and in which list it is a further element.
type leaf struct {
	kind           format.Type
	width          int // of a value in bytes; 0 if they vary
	present, lists uint32
}

// leavesOf walks a schema, which is stored depth first.
func leavesOf(schema []format.SchemaElement) (leaves []leaf) {
	var walk func(parent leaf, children int32)
	walk = func(parent leaf, children int32) {
		for range children {
			schema = schema[1:]
			e, l := &schema[0], parent
			if e.RepetitionType.V != format.Required {
				l.present++
			}
			if e.RepetitionType.V == format.Repeated {
				l.lists++
			}
			if walk(l, e.NumChildren.V); e.NumChildren.V == 0 {
				l.kind, l.width = e.Type.V, widthOf(e)
				leaves = append(leaves, l)
			}
		}
	}
	walk(leaf{}, schema[0].NumChildren.V)
	return leaves
}

func widthOf(e *format.SchemaElement) int {
	return [...]int{
		format.Boolean: 1, format.Int32: 4, format.Int64: 8, format.Int96: 12, format.Float: 4, format.Double: 8,
		format.ByteArray: 0, format.FixedLenByteArray: int(e.TypeLength.V),
	}[e.Type.V]
}
