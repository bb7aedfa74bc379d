package source

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

const (
	zipDescriptorMagic = "PK\x07\x08"
	zipHasDescriptor   = 1 << 3 // a flag: the checksum and sizes follow the data
)

// salvageZip lists the members of an archive that has lost its directory, by
// the header that stands before each.
func salvageZip(r *io.SectionReader) (members []zipMember) {
	header, ok := firstLocalHeader(r)
	for ok {
		m, size := header.member, header.packedSize
		rest := r.Size() - header.dataOffset
		trailers := []int64{0}
		if m.flags&zipHasDescriptor != 0 {
			size, m.checksum, m.cut = findDescriptor(io.NewSectionReader(r, header.dataOffset, rest))
			trailers = []int64{16, 24} // with 32-bit and with 64-bit sizes
		}
		if size < 0 || size > rest {
			size, m.cut = rest, true
		}
		m.packed = io.NewSectionReader(r, header.dataOffset, size)
		members = append(members, m)

		end := header.dataOffset + size
		for _, trailer := range trailers {
			if header, ok = readLocalHeader(r, end+trailer); ok {
				break
			}
		}
	}
	return members
}

type localHeader struct {
	member     zipMember
	packedSize int64
	dataOffset int64
}

// firstLocalHeader looks past the marker that starts an archive in segments.
func firstLocalHeader(r *io.SectionReader) (localHeader, bool) {
	if header, ok := readLocalHeader(r, 0); ok {
		return header, true
	}
	return readLocalHeader(r, int64(len(zipDescriptorMagic)))
}

func readLocalHeader(r *io.SectionReader, offset int64) (localHeader, bool) {
	var fixed struct {
		Magic                          [4]byte
		_, Flags, Method, _, _         uint16
		Checksum, Packed, UnpackedSize uint32
		NameLength, ExtraLength        uint16
	}
	src := io.NewSectionReader(r, offset, r.Size()-offset)
	if offset >= r.Size() || binary.Read(src, binary.LittleEndian, &fixed) != nil || string(fixed.Magic[:]) != zipMemberMagic {
		return localHeader{}, false
	}
	variable := make([]byte, int(fixed.NameLength)+int(fixed.ExtraLength))
	if _, err := io.ReadFull(src, variable); err != nil {
		return localHeader{}, false
	}
	header := localHeader{
		member:     zipMember{name: string(variable[:fixed.NameLength]), flags: fixed.Flags, method: fixed.Method, checksum: fixed.Checksum},
		packedSize: int64(fixed.Packed),
		dataOffset: offset + int64(binary.Size(fixed)+len(variable)),
	}
	if fixed.Packed == math.MaxUint32 {
		header.packedSize = zip64PackedSize(variable[fixed.NameLength:])
	}
	return header, true
}

// zip64PackedSize reads a local header's extra fields. It returns -1 if none has the size.
func zip64PackedSize(extra []byte) int64 {
	const zip64Tag = 1
	for len(extra) >= 4 {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		field := extra[4:min(len(extra), 4+size)]
		if tag == zip64Tag && len(field) >= 16 {
			return int64(binary.LittleEndian.Uint64(field[8:]))
		}
		extra = extra[4+len(field):]
	}
	return -1
}

// findDescriptor returns the size of data that ends at a descriptor. The true
// descriptor is the one that states its own distance from the start.
func findDescriptor(data io.Reader) (size int64, checksum uint32, cut bool) {
	const afterFirstByte = 11 // the rest of the magic, the checksum and the size
	r := bufio.NewReader(data)
	for {
		skipped, err := r.ReadSlice(zipDescriptorMagic[0])
		size += int64(len(skipped))
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if err != nil {
			return size, 0, true
		}
		switch rest, _ := r.Peek(afterFirstByte); {
		case !agrees(rest, zipDescriptorMagic[1:]):
		case len(rest) < afterFirstByte:
			return size - 1, 0, true
		case binary.LittleEndian.Uint32(rest[7:]) == uint32(size-1):
			return size - 1, binary.LittleEndian.Uint32(rest[3:]), false
		}
	}
}
