package source

import (
	"archive/tar"
	"bufio"
	"bytes"
	"io"
	"strconv"
	"strings"

	"example.com/sudoku/internal/read/dataset"
)

const (
	tarBlock       = 512
	tarMagic       = "ustar"
	tarMagicOffset = 257
	tarName        = "tar archive"
)

// startsTar knows a header by its magic or, in the oldest form, by its checksum.
func startsTar(head []byte) bool {
	const checksumFrom, checksumTo = 148, 156
	if len(head) < tarMagicOffset+len(tarMagic) || bytes.IndexByte(head[:tarMagicOffset], 0) < 0 {
		return false
	}
	if magic := agrees(head[tarMagicOffset:], tarMagic); magic || len(head) < tarBlock {
		return magic
	}
	var sum uint64
	for i, b := range head[:tarBlock] {
		if checksumFrom <= i && i < checksumTo {
			b = ' '
		}
		sum += uint64(b)
	}
	stated, err := strconv.ParseUint(string(bytes.Trim(head[checksumFrom:checksumTo], " \x00")), 8, 32)
	return err == nil && stated == sum
}

// A tarReader reads any number of archives that were joined end to end.
type tarReader struct {
	*tar.Reader
	src      *bufio.Reader
	consumed meter
}

func (t *tarReader) start() { t.Reader = tar.NewReader(t.consumed.stream(t.src)) }

// next returns nil after the last member.
func (t *tarReader) next() (*tar.Header, error) {
	for {
		before := t.consumed.done.Load()
		header, err := t.Next()
		// The library takes a cut between members for the closing blocks.
		if !dataset.IsEnd(err) || t.consumed.done.Load()-before < tarBlock {
			return header, err
		}
		if err := skipZeros(t.src); dataset.IsEnd(err) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		if head, _ := t.src.Peek(tarBlock); !startsTar(head) {
			return nil, errTrailing(tarName)
		}
		t.start()
	}
}

func errTrailing(what string) error {
	return dataset.Failf("more data follows the end of the %s, and was not read", what)
}

func (w *walker) tar(in input) {
	archive := &tarReader{src: bufio.NewReaderSize(in.stream, readBufferSize)}
	archive.start()
	var arrays []Part // the members that are arrays of boards
	for !w.stopped {
		var header *tar.Header
		err := dataset.Guard(tarName, func() (err error) {
			if _, err = io.Copy(io.Discard, w.budget.Charge(archive)); err == nil {
				header, err = archive.next()
			}
			return err
		})
		if err != nil {
			w.emit(in.part, err)
		}
		if err != nil || header == nil {
			break
		}
		member, before := in.member(strings.TrimPrefix(header.Name, "./")), w.arrayTables
		switch {
		case header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader:
		case header.Size == 0 || w.opts.leavesOut(member.part):
			w.passOver(member.part)
		default:
			w.unpack(w.inner(member, dataset.Guarded(tarName, archive)))
		}
		if w.arrayTables > before {
			arrays = append(arrays, member.part)
		}
	}
	// A tar is read in one pass, so two of its arrays cannot be read side by side.
	w.refuseUnpaired(arrays, "they are in a tar; unpack it")
}
