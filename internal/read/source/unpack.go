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
func (in *input) sniff() signature {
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
	if found.kind != kindText && in.depth == maxDepth {
		w.emit(in.part, dataset.Failf("the nesting of containers is %w: the limit is %d levels", ErrTooLarge, maxDepth))
		return
	}
	switch found.kind {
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
	case kindStore:
		w.leaveUnread(in.part, found.reason)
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

func (w *walker) refuse(part Part, found signature) {
	// Word files and Thumbs.db have the signature of .xls, and hold no boards.
	extension := strings.ToLower(path.Ext(cmp.Or(part.Member, part.File)))
	if found.kind == kindOffice && part.Found && !strings.HasPrefix(extension, ".xls") {
		w.passOver(part)
		return
	}
	w.emit(part, dataset.Failf("%s", found.reason))
}
