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
	kindArrow
	kindUnsupported // a container, which is refused
	kindOffice      // likewise, if it may be a workbook
	kindStore       // of data, which may be boards or anything else
)

// In a signature, anyByte matches all but a line end. No signature holds a line
// end, so sniffing never waits for more than the first line.
const anyByte = '?'

type signature struct {
	magic  string
	kind   kind
	reason string // why it is not read, if it is not
}

const pickleReason = "Python pickles are not safe to open; save the boards as CSV, JSON Lines or .npy"

var signatures = []signature{
	{"\x1f\x8b", kindGzip, ""},
	{"\x28\xb5\x2f\xfd", kindZstd, ""},
	{"?\x2a\x4d\x18", kindZstd, ""}, // a skippable frame, as pzstd writes first
	{"BZh?1AY&SY", kindBzip2, ""},
	{"BZh?\x17rE8P\x90", kindBzip2, ""}, // of nothing
	{zipMemberMagic, kindZip, ""},
	{zipEndMagic, kindZip, ""},
	{zipDescriptorMagic + zipMemberMagic, kindZip, ""}, // marked as the first of several segments
	{"PK00" + zipMemberMagic, kindZip, ""},
	{"PAR1\x15", kindParquet, ""}, // a title may start with "PAR1"
	{"\x93NUMPY", kindNpy, ""},
	{"\xfd7zXZ\x00", kindUnsupported, "xz compression is not supported; unpack it with xz -d, or pipe it in from xzcat"},
	{"\x04\x22\x4d\x18", kindUnsupported, "lz4 compression is not supported; unpack it with lz4 -d, or pipe it in from lz4cat"},
	{"7z\xbc\xaf\x27\x1c", kindUnsupported, "7z archives are not supported; unpack it with 7z x"},
	{"Rar!\x1a\x07", kindUnsupported, "rar archives are not supported; unpack it with unrar x"},
	{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", kindOffice, "old Excel (.xls) and password-protected Office files are not supported; save it as .xlsx or CSV, without a password"},
	{"ARROW1\x00\x00", kindArrow, ""},
	{"FEA1\x00\x00\x00\x00", kindUnsupported, "Feather files of version 1 are not supported; save it as version 2 or as Parquet"},
	{"\x89HDF", kindStore, "HDF5 files are not read; save the boards as .npy or Parquet"},
	{"SQLite format 3\x00", kindStore, "SQLite databases are not read; export the table with sqlite3 -csv -header"},
	{"Obj\x01", kindStore, "Avro files are not read; save the boards as Parquet or JSON Lines"},
	{"\x80\x02", kindStore, pickleReason},
	{"\x80\x03", kindStore, pickleReason},
	{"\x80\x04\x95", kindStore, pickleReason},
	{"\x80\x05\x95", kindStore, pickleReason},
}

// sniff tells the kind of r without consuming it. If r is live, it waits for
// another byte only while the bytes so far could begin a container.
func sniff(r *bufio.Reader, live bool) signature {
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

func matchSignature(head []byte) (found signature, undecided bool) {
	for _, s := range signatures {
		if !agrees(head, s.magic) {
			continue
		}
		if len(head) >= len(s.magic) {
			return s, false
		}
		undecided = true
	}
	switch {
	case agrees(head, arrowContinuation) && len(head) < arrowStreamStart:
		return signature{kind: kindText}, true
	case startsArrowStream(head):
		return signature{kind: kindArrow}, false
	case startsTar(head):
		return signature{kind: kindTar}, false
	case len(head) >= tarBlock:
		return signature{kind: kindText}, false
	}
	// A tar header starts with a name padded with NULs.
	padded := bytes.Contains(head, []byte{0, 0, 0, 0}) && !bytes.ContainsAny(head, "\r\n")
	return signature{kind: kindText}, undecided || padded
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
