package arrow

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"math"
	"slices"

	"example.com/sudoku/internal/read/dataset"
)

const (
	fileMagic   = "ARROW1"
	maxMetadata = 64 << 20
	maxBuffer   = 256 << 20 // that is in memory at once
)

// The kinds of message.
const (
	schemaMessage = iota + 1
	dictionaryMessage
	batchMessage
)

// A file is a run of messages: a schema, then batches of rows and of dictionaries.
type file struct {
	*io.SectionReader
	opts   dataset.Options
	schema *schema

	indexed  bool    // by a footer
	listed   []int64 // where the footer's further messages start
	offset   int64   // of the next message, without a footer
	isStream bool    // no footer is due
}

func (f *file) read(offset, size int64) ([]byte, error) {
	switch {
	case size < 0 || offset < 0:
		return nil, errMetadata
	case size > f.Size()-offset:
		return nil, io.ErrUnexpectedEOF
	case size > maxMetadata:
		return nil, dataset.TooLarge("the Arrow metadata", maxMetadata, "")
	}
	data := make([]byte, size)
	return data, cmp.Or(f.opts.Budget.Spend(size), dataset.ReadAt(f.SectionReader, data, offset))
}

// start reads the schema. A file that has lost its footer is read as the stream within it.
func (f *file) start() error {
	const widestAlignment = 64
	head, err := f.read(0, min(f.Size(), widestAlignment+1))
	if err != nil {
		return err
	}
	rest, isFile := bytes.CutPrefix(head, []byte(fileMagic))
	if f.isStream = !isFile; isFile {
		f.offset = int64(len(head) - len(bytes.TrimLeft(rest, "\x00")))
		end := f.Size() - 4 - int64(len(fileMagic))
		if tail, err := f.read(end, f.Size()-end); err == nil && string(tail[4:]) == fileMagic {
			return f.readFooter(end, int64(binary.LittleEndian.Uint32(tail)))
		}
	}
	return f.nextMessage(func(kind byte, header table, _, _ int64) (err error) {
		if kind != schemaMessage {
			return errMetadata
		}
		f.schema, err = parseSchema(header)
		return err
	})
}

func (f *file) readFooter(end, size int64) error {
	const schema, dictionaries, batches, blockLongs = 1, 2, 3, 3
	data, err := f.read(end-size, size)
	if err != nil {
		return err
	}
	return parse(data, func(footer table) (err error) {
		for block := range slices.Chunk(append(footer.longs(dictionaries, blockLongs), footer.longs(batches, blockLongs)...), blockLongs) {
			f.listed = append(f.listed, block[0])
		}
		f.indexed = true
		f.schema, err = parseSchema(footer.child(schema))
		return err
	})
}

// nextMessage calls read with the next message and the extent of its body, if there is one.
func (f *file) nextMessage(read func(kind byte, header table, body, size int64) error) error {
	const headerType, header, bodyLength, continuation = 1, 2, 3, math.MaxUint32
	if f.indexed {
		if len(f.listed) == 0 {
			return nil
		}
		f.offset, f.listed = f.listed[0], f.listed[1:]
	}
	prefix, err := f.read(f.offset, 8)
	if err != nil {
		return err
	}
	size := int64(binary.LittleEndian.Uint32(prefix))
	if f.offset += 4; size == continuation { // which old writers left out
		size, f.offset = int64(binary.LittleEndian.Uint32(prefix[4:])), f.offset+4
	}
	switch {
	case size > 0:
	case f.indexed || f.schema == nil:
		return errMetadata
	case !f.isStream:
		return io.ErrUnexpectedEOF
	case f.offset < f.Size():
		return dataset.Failf("more data follows the end of the Arrow stream, and was not read")
	default:
		return nil
	}
	data, err := f.read(f.offset, size)
	if err != nil {
		return err
	}
	return parse(data, func(message table) error {
		body, length := f.offset+size, message.long(bodyLength)
		if f.offset = body + length; length < 0 || f.offset < body {
			return errMetadata
		}
		return read(message.byte(headerType), message.child(header), body, length)
	})
}
