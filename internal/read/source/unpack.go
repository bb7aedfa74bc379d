package source

import (
	"bufio"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"example.com/sudoku/internal/read/dataset"
)

// maxDepth limits containers within containers.
const maxDepth = 8

// sniff tells the kind of an input, whose stream still starts at its first byte.
func (in *input) sniff() kind {
	// One read serves a small file, both to tell its kind and as its text.
	size := int64(4 << 10)
	if in.plain != nil {
		size = min(size, in.plain.Size()+1)
	}
	// The guard repeats an end or an error that the sniffing used up.
	buffered := bufio.NewReaderSize(dataset.Guarded("input", in.stream), int(size))
	in.stream = buffered
	return sniff(buffered, in.part.Live)
}

// unpack yields the parts of an input, whatever it holds.
func (w *walker) unpack(in input) {
	found := in.sniff()
	if found != kindText && in.depth == maxDepth {
		w.emit(in.part, dataset.Failf("the nesting of containers is %w: the limit is %d levels", ErrTooLarge, maxDepth))
		return
	}
	switch found {
	case kindGzip:
		w.decompress(in, gzipCodec)
	case kindZstd:
		w.decompress(in, zstdCodec)
	case kindBzip2:
		w.decompress(in, bzip2Codec)
	case kindZip:
		w.withRandomAccess(in, w.zip)
	case kindTar:
		w.tar(in)
	case kindParquet:
		w.withRandomAccess(in, w.parquet)
	case kindArrow:
		w.withRandomAccess(in, w.arrow)
	case kindNpy:
		w.arrays([]input{in}, []string{""})
	case kindText:
		in.part.Text, in.part.Random = in.stream, in.plain
		w.emit(in.part, nil)
	default:
		w.refuse(in.part, found)
	}
}

// inner returns the input that r unpacks from in.
func (w *walker) inner(in input, r io.Reader) input {
	return input{part: in.part, stream: w.budget.Charge(r), depth: in.depth + 1}
}

// member returns in as the named member of itself, an archive.
func (in input) member(name string) input {
	if in.part.Member != "" {
		name = in.part.Member + "/" + name
	}
	in.part.Member, in.part.Found = name, true
	return in
}

func hasHiddenElement(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), isHidden)
}

var refusals = map[kind]string{
	kindXz:       "xz compression is not supported; unpack it with xz -d, or pipe it in from xzcat",
	kindLz4:      "lz4 compression is not supported; unpack it with lz4 -d, or pipe it in from lz4cat",
	kind7z:       "7z archives are not supported; unpack it with 7z x",
	kindRar:      "rar archives are not supported; unpack it with unrar x",
	kindOffice:   "old Excel (.xls) and password-protected Office files are not supported; save it as .xlsx or CSV, without a password",
	kindFeather1: "Feather files of version 1 are not supported; save it as version 2 or as Parquet",
}

// unreadKinds are stores of data, which may hold boards or anything else.
var unreadKinds = map[kind]string{
	kindHDF5:   "HDF5 files are not read; save the boards as .npy or Parquet",
	kindSQLite: "SQLite databases are not read; export the table with sqlite3 -csv -header",
	kindAvro:   "Avro files are not read; save the boards as Parquet or JSON Lines",
	kindPickle: "Python pickles are not safe to open; save the boards as CSV, JSON Lines or .npy",
}

func (w *walker) refuse(part Part, found kind) {
	if reason, ok := unreadKinds[found]; ok {
		w.leaveUnread(part, reason)
		return
	}
	// Word files and Thumbs.db have the signature of .xls, and hold no boards.
	extension := strings.ToLower(path.Ext(cmp.Or(part.Member, part.File)))
	if found == kindOffice && part.Found && !strings.HasPrefix(extension, ".xls") {
		w.passOver(part)
		return
	}
	w.emit(part, dataset.Failf("%s", refusals[found]))
}
