package source

import (
	"bufio"
	"bytes"
	"encoding/binary"
)

// A kind is what the first bytes of an input say it is.
type kind int

const (
	kindText kind = iota
	kindGzip
	kindZstd
	kindBzip2
	kindZip
	kindTar
	kindParquet
	kindNpy
	kindXz
	kindLz4
	kind7z
	kindRar
	kindOffice
	kindArrow
	kindFeather1
	kindHDF5
	kindSQLite
	kindAvro
	kindPickle
)

// In a signature, anyByte matches all but a line end. No signature holds a line
// end, so sniffing never waits for more than the first line.
const anyByte = '?'

var signatures = []struct {
	magic string
	kind  kind
}{
	{"\x1f\x8b", kindGzip},
	{"\x28\xb5\x2f\xfd", kindZstd},
	{"?\x2a\x4d\x18", kindZstd}, // a skippable frame, as pzstd writes first
	{"BZh?1AY&SY", kindBzip2},
	{"BZh?\x17rE8P\x90", kindBzip2}, // of nothing
	{zipMemberMagic, kindZip},
	{zipEndMagic, kindZip},
	{zipDescriptorMagic + zipMemberMagic, kindZip}, // marked as the first of several segments
	{"PK00" + zipMemberMagic, kindZip},
	{"PAR1\x15", kindParquet}, // a title may start with "PAR1"
	{"\x93NUMPY", kindNpy},
	{"\xfd7zXZ\x00", kindXz},
	{"\x04\x22\x4d\x18", kindLz4},
	{"7z\xbc\xaf\x27\x1c", kind7z},
	{"Rar!\x1a\x07", kindRar},
	{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", kindOffice},
	{"ARROW1\x00\x00", kindArrow},
	{"FEA1\x00\x00\x00\x00", kindFeather1},
	{"\x89HDF", kindHDF5},
	{"SQLite format 3\x00", kindSQLite},
	{"Obj\x01", kindAvro},
	{"\x80\x02", kindPickle},
	{"\x80\x03", kindPickle},
	{"\x80\x04\x95", kindPickle},
	{"\x80\x05\x95", kindPickle},
}

// sniff tells the kind of r without consuming it. If r is live, it waits for
// another byte only while the bytes so far could begin a container.
func sniff(r *bufio.Reader, live bool) kind {
	want := min(tarBlock, r.Size())
	if live {
		want = 1
	}
	for {
		_, err := r.Peek(want)
		head, _ := r.Peek(r.Buffered())
		found, undecided := matchSignature(head)
		if !undecided || err != nil {
			return found
		}
		want = len(head) + 1
	}
}

func matchSignature(head []byte) (found kind, undecided bool) {
	for _, signature := range signatures {
		if !agrees(head, signature.magic) {
			continue
		}
		if len(head) >= len(signature.magic) {
			return signature.kind, false
		}
		undecided = true
	}
	switch {
	case agrees(head, arrowContinuation) && len(head) < arrowStreamStart:
		return kindText, true
	case startsArrowStream(head):
		return kindArrow, false
	case startsTar(head):
		return kindTar, false
	case len(head) >= tarBlock:
		return kindText, false
	}
	// A tar header starts with a name padded with NULs.
	padded := bytes.Contains(head, []byte{0, 0, 0, 0}) && !bytes.ContainsAny(head, "\r\n")
	return kindText, undecided || padded
}

// An Arrow stream has no signature. It starts with a marker, the length of its
// first message, and the offset of that message's root.
const (
	arrowContinuation = "\xff\xff\xff\xff"
	arrowStreamStart  = 12
)

func startsArrowStream(head []byte) bool {
	if len(head) < arrowStreamStart || !agrees(head, arrowContinuation) {
		return false
	}
	length, root := binary.LittleEndian.Uint32(head[4:]), binary.LittleEndian.Uint32(head[8:])
	return length%8 == 0 && length < 1<<30 && root%4 == 0 && 0 < root && root < length
}

// agrees reports whether head and magic match as far as both go.
func agrees(head []byte, magic string) bool {
	for i := range min(len(head), len(magic)) {
		wild := magic[i] == anyByte && head[i] != '\n' && head[i] != '\r'
		if head[i] != magic[i] && !wild {
			return false
		}
	}
	return true
}
