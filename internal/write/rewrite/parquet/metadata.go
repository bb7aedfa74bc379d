package parquet

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go/format"

	"example.com/sudoku/internal/read/dataset/arrow"
)

// The keys whose values say something of a file's rows.
const arrowKey, pandasKey, huggingFaceKey = "ARROW:schema", "pandas", "huggingface"

// metadata is what is understood of a file's keys and values. Either part may be nil.
type metadata struct {
	arrow  *arrow.Embedded // which has the other keys once more
	pandas object
}

func parseMetadata(pairs []format.KeyValue) (m metadata) {
	for _, pair := range pairs {
		switch pair.Key {
		case pandasKey:
			m.pandas = parseObject(pair.Value)
		case arrowKey:
			data, _ := base64.StdEncoding.DecodeString(pair.Value) // then it is no message
			if schema, err := arrow.ParseEmbedded(data); err == nil {
				m.arrow = schema
			}
		}
	}
	for i := 0; m.arrow != nil && i < len(m.arrow.Metadata); i++ {
		if pair := m.arrow.Metadata[i]; string(pair[0]) == pandasKey { // pyarrow goes by this one
			m.pandas = parseObject(string(pair[1]))
		}
	}
	return m
}

func (m *metadata) hasCategories() bool {
	return m.arrow != nil && m.arrow.HasDictionaries || slices.ContainsFunc(objectsIn(m.pandas["columns"]), isCategorical)
}

// amendMetadata returns the first file's metadata, as it holds for what was written.
func (c *Copier) amendMetadata() (pairs []format.KeyValue) {
	c.amendPandas()
	for _, pair := range c.first.Metadata {
		if pair.Key != arrowKey {
			pairs = append(pairs, format.KeyValue{Key: pair.Key, Value: c.amend(pair.Key, pair.Value)})
		} else if c.first.arrow != nil {
			pairs = append(pairs, format.KeyValue{Key: arrowKey, Value: base64.StdEncoding.EncodeToString(c.amendArrow())})
		}
	}
	return pairs
}

func (c *Copier) amend(key, value string) string {
	var amended object
	switch key {
	case pandasKey:
		amended = c.first.pandas
	case huggingFaceKey: // its fingerprint, and any sizes, are those of the old rows
		if info, ok := parseObject(value)["info"].(object); ok {
			maps.DeleteFunc(info, func(key string, _ any) bool { return key != "features" })
			amended = object{"info": info}
		}
	}
	if amended == nil {
		return value
	}
	return string(c.keep(json.Marshal(amended)))
}

// amendArrow returns a new message, whose fields point into a copy of the old one. So
// they keep their types, whatever those are. The numbers are from Arrow's Schema.fbs
// and Message.fbs.
func (c *Copier) amendArrow() []byte {
	old, b := c.first.arrow, flatbuffers.NewBuilder(0)
	var values []string
	for _, pair := range old.Metadata {
		values = append(values, c.amend(string(pair[0]), string(pair[1])))
		clear(pair[1])
	}
	b.Prep(8, len(old.Message))
	start := b.CreateByteVector(old.Message) - flatbuffers.SizeUOffsetT
	var fields, pairs []flatbuffers.UOffsetT
	for _, position := range old.Fields {
		fields = append(fields, start-flatbuffers.UOffsetT(position))
	}
	if c.first.index != nil {
		fields = append(fields, buildInt64Field(b, c.first.index.column))
	}
	for i, pair := range old.Metadata {
		key, value := b.CreateByteString(pair[0]), b.CreateString(values[i])
		b.StartObject(2)
		b.PrependUOffsetTSlot(0, key, 0)
		b.PrependUOffsetTSlot(1, value, 0)
		pairs = append(pairs, b.EndObject())
	}
	fieldList, pairList := b.CreateVectorOfTables(fields), b.CreateVectorOfTables(pairs)
	b.StartObject(3)
	b.PrependUOffsetTSlot(1, fieldList, 0)
	b.PrependUOffsetTSlot(2, pairList, 0)
	schema := b.EndObject()

	const isSchema = 1
	b.StartObject(3)
	b.PrependInt16Slot(0, old.Version, 0)
	b.PrependByteSlot(1, isSchema, 0)
	b.PrependUOffsetTSlot(2, schema, 0)
	b.Finish(b.EndObject())
	return append(binary.LittleEndian.AppendUint32([]byte("\xff\xff\xff\xff"), uint32(len(b.FinishedBytes()))), b.FinishedBytes()...)
}

func buildInt64Field(b *flatbuffers.Builder, name string) flatbuffers.UOffsetT {
	const isInt = 2
	named, children := b.CreateString(name), b.CreateVectorOfTables(nil)
	b.StartObject(2)
	b.PrependInt32Slot(0, 64, 0)
	b.PrependBoolSlot(1, true, false) // signed
	kind := b.EndObject()
	b.StartObject(6)
	b.PrependUOffsetTSlot(0, named, 0)
	b.PrependBoolSlot(1, true, false) // nullable
	b.PrependByteSlot(2, isInt, 0)
	b.PrependUOffsetTSlot(3, kind, 0)
	b.PrependUOffsetTSlot(5, children, 0)
	return b.EndObject()
}
