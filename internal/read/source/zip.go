package source

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/dataset"
)

const (
	zipMemberMagic = "PK\x03\x04"
	zipEndMagic    = "PK\x05\x06"

	zipEncrypted = 1 << 0 // a flag
)

// A zipMember is an entry from the central directory or from a local header.
type zipMember struct {
	name          string
	flags, method uint16
	checksum      uint32
	unpackedSize  uint64            // as declared; 0 if unknown
	packed        *io.SectionReader // nil if its local header is damaged
	cut           bool              // the archive ends inside it
}

func (w *walker) zip(in input) {
	members, damage := listZip(in.random)
	refusal := unsupportedSpreadsheet(members)
	switch {
	case refusal != nil:
		damage = refusal
	case slices.ContainsFunc(members, isTorchIndex):
		w.leaveUnread(in.part, "PyTorch files are pickles, which are not safe to open; save the tensors with numpy.save")
	case isWorkbook(members):
		w.workbook(in, members)
	default:
		counted, err := w.counted(members)
		w.zipMembers(in, counted)
		damage = cmp.Or(damage, err)
	}
	if damage != nil {
		w.emit(in.part, damage)
	}
}

func (w *walker) counted(members []zipMember) (counted []zipMember, err error) {
	if w.opts.Members == nil {
		return members, nil
	}
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = m.name
	}
	counts, err := w.opts.Members(names)
	for i, m := range members {
		if counts == nil || counts[i] {
			counted = append(counted, m)
		}
	}
	return counted, err
}

func isTorchIndex(m zipMember) bool {
	return strings.Count(m.name, "/") == 1 && strings.HasSuffix(m.name, "/data.pkl") && m.method == zip.Store
}

func (w *walker) zipMembers(in input, members []zipMember) {
	names, byName := make([]string, 0, len(members)), map[string]*zipMember{}
	for i, m := range members {
		if w.opts.leavesOut(in.member(m.name).part) {
			continue
		}
		if names = append(names, m.name); isArrayPath(m.name) {
			byName[m.name] = &members[i]
		}
	}
	groups := groupMembers(in.part.Name(), names)
	for _, m := range members {
		if w.stopped {
			return
		}
		if err := w.budget.Spend(0); err != nil {
			w.emit(in.part, err)
			return
		}
		if isFolder := strings.HasSuffix(m.name, "/") && m.unpackedSize == 0; isFolder {
			continue
		}
		member := in.member(m.name)
		if group := groups[m.name]; group != nil {
			if group[0].path == m.name {
				w.zipArrays(in, group, byName)
			}
		} else if w.opts.leavesOut(member.part) {
			w.passOver(member.part)
		} else if r, err := m.open(); err != nil {
			w.emit(member.part, err)
		} else {
			w.unpack(w.inner(member, r))
		}
	}
}

func (w *walker) zipArrays(in input, group []namedArray, members map[string]*zipMember) {
	var inputs []input
	var names []string
	for _, array := range group {
		member := in.member(array.path)
		if r, err := members[array.path].open(); err != nil {
			w.emit(member.part, err)
		} else {
			inputs, names = append(inputs, w.inner(member, r)), append(names, array.column)
		}
	}
	w.arrays(inputs, names)
}

// listZip returns the members of an archive, also those before any damage.
func listZip(r *io.SectionReader) (members []zipMember, damage error) {
	damage = dataset.Guard("zip archive", func() (err error) {
		members, err = listZipDirectory(r)
		return err
	})
	if damage == nil {
		return members, checkZipEnd(r)
	}
	return salvageZip(r), damage
}

// checkZipEnd reports data after the archive, which the library would ignore.
func checkZipEnd(r *io.SectionReader) error {
	const record, searched = 22, 65 << 10 // the last record without its comment; as far as the library looks
	tail := make([]byte, min(r.Size(), searched))
	if err := dataset.ReadAt(r, tail, r.Size()-int64(len(tail))); err != nil {
		return dataset.Explain("zip archive", err)
	}
	start := bytes.LastIndex(tail[:len(tail)-record+len(zipEndMagic)], []byte(zipEndMagic))
	end := start + record + int(binary.LittleEndian.Uint16(tail[start+record-2:]))
	if len(bytes.Trim(tail[min(end, len(tail)):], "\x00\r\n")) > 0 {
		return errTrailing("zip archive")
	}
	return nil
}

func listZipDirectory(r *io.SectionReader) ([]zipMember, error) {
	errNoDirectory := dataset.Failf("the zip archive is cut off or corrupt: its directory is missing or damaged")
	archive, err := zip.NewReader(r, r.Size())
	if dataset.IsWorded(err) {
		return nil, err
	}
	// Names are only shown, never opened, so none is insecure.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errNoDirectory
	}
	first, hasFirst := firstLocalHeader(r)
	listsFirst := !hasFirst && len(archive.File) == 0
	members := make([]zipMember, len(archive.File))
	for i, f := range archive.File {
		members[i] = zipMember{name: f.Name, flags: f.Flags, method: f.Method, checksum: f.CRC32, unpackedSize: f.UncompressedSize64}
		if offset, err := f.DataOffset(); err == nil {
			members[i].packed = io.NewSectionReader(r, offset, int64(min(f.CompressedSize64, uint64(r.Size()))))
			listsFirst = listsFirst || hasFirst && offset == first.dataOffset
		}
	}
	// In a cut-off archive the library may find the directory of a nested one.
	if !listsFirst {
		return nil, errNoDirectory
	}
	return members, nil
}

var (
	zipCodecs = map[uint16]codec{zip.Deflate: deflateCodec, 12: bzip2Codec, 93: zstdCodec}

	unsupportedZipMethods = map[uint16]string{9: "Deflate64", 14: "LZMA", 95: "xz", 98: "PPMd"}
)

// open returns the unpacked bytes of the member, checked at their end.
func (m zipMember) open() (io.Reader, error) {
	const what = "zip member"
	if m.flags&zipEncrypted != 0 {
		return nil, dataset.Failf("the zip member is encrypted; unpack it with its password first")
	}
	if m.packed == nil {
		return nil, dataset.Explain(what, errors.New("its header is damaged"))
	}
	var r io.Reader = io.NewSectionReader(m.packed, 0, m.packed.Size())
	if m.method != zip.Store {
		c, ok := zipCodecs[m.method]
		if !ok {
			name := cmp.Or(unsupportedZipMethods[m.method], "an unknown method")
			return nil, dataset.Failf("the zip member is compressed with %s, which is not supported; unpack it with 7z x", name)
		}
		var err error
		if r, err = c.reader(r); err != nil {
			return nil, err
		}
	}
	var checksum uint32
	return dataset.Guarded(what, dataset.ReadFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		checksum = crc32.Update(checksum, crc32.IEEETable, p[:n])
		switch {
		case !dataset.IsEnd(err):
		case m.cut:
			err = io.ErrUnexpectedEOF
		case checksum != m.checksum:
			err = errors.New("wrong checksum")
		}
		return n, err
	})), nil
}
