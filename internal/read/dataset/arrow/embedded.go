package arrow

import (
	"bytes"
	"slices"
)

// An Embedded is a schema that another kind of file keeps as a message of its own.
// Its slices point into Message.
type Embedded struct {
	Message  []byte // without what announces its length
	Version  int16
	Fields   []uint32    // where the table of each column starts
	Metadata [][2][]byte // keys and values

	HasDictionaries bool
}

// ParseEmbedded reads such a message, whatever the types of its columns.
func ParseEmbedded(data []byte) (*Embedded, error) {
	const version, header, fields, metadata, length = 0, 2, 1, 2, 4
	if data = bytes.TrimPrefix(data, []byte("\xff\xff\xff\xff")); len(data) < length {
		return nil, errMetadata
	}
	e := &Embedded{Message: data[length:]}
	return e, parse(e.Message, func(root table) error {
		schema := root.child(header)
		e.Version = int16(root.short(version, 0))
		for _, pair := range schema.children(metadata) {
			e.Metadata = append(e.Metadata, [2][]byte{pair.vector(0, 1), pair.vector(1, 1)})
		}
		const dictionary, children = 4, 5
		queue := schema.children(fields)
		for _, column := range queue {
			e.Fields = append(e.Fields, uint32(column.Pos))
		}
		for i := 0; i < len(queue); i++ {
			if queue = append(queue, queue[i].children(children)...); len(queue) > len(data) { // they are their own children
				return errMetadata
			}
		}
		e.HasDictionaries = slices.ContainsFunc(queue, func(t table) bool { return t.has(dictionary) })
		return nil
	})
}
