package text

import "bytes"

const (
	anImage    = "an image; type the board as text, since there is no character recognition"
	aPickle    = "a Python pickle, which is not safe to open; save the boards as CSV, JSON Lines or .npy"
	aPackage   = "a compressed file or an archive; unpack it first"
	binaryData = "binary data of an unknown kind; save the boards as text"
	lfsPrefix  = "version https://git-lfs"
)

var refusals = [...]struct{ prefix, what string }{
	{"\x89PNG", anImage},
	{"\xff\xd8\xff", anImage},
	{"GIF87a", anImage},
	{"GIF89a", anImage},
	{"II*\x00", anImage},
	{"MM\x00*", anImage},
	{"%PDF-", "a PDF; copy the boards out as text"},
	{"\x80\x02", aPickle},
	{"\x80\x03", aPickle},
	{"\x80\x04", aPickle},
	{"\x80\x05", aPickle},
	{"(lp0\n", aPickle},
	{"(dp0\n", aPickle},
	{"\x1f\x8b", aPackage},
	{"PK\x03\x04", aPackage},
	{"\x28\xb5\x2f\xfd", aPackage},
}

// refuse names a file that cannot hold boards as text, given its first bytes.
func refuse(head []byte) *Error {
	if bytes.HasPrefix(head, []byte(lfsPrefix)) {
		// The data is missing, not of another kind, so this is no ErrNoBoard.
		return Errorf(ErrUnsupported, Position{}, "this is a Git LFS pointer, not the data; fetch that with `git lfs pull`")
	}
	if IsWide(head) {
		return ErrWide
	}
	if what := foreignKind(head); what != "" {
		return Errorf(ErrNoBoard, Position{}, "this is %s", what)
	}
	return nil
}

func foreignKind(head []byte) string {
	for _, r := range refusals {
		if bytes.HasPrefix(head, []byte(r.prefix)) {
			return r.what
		}
	}
	hasBrand := func(brand string) bool { return bytes.Contains(head, []byte(brand)) }
	switch {
	case bytes.Count(head, []byte{0}) <= 1:
		return ""
	case bytes.HasPrefix(head, []byte("BM")), hasBrand("WEBP"), hasBrand("ftyphei"), hasBrand("ftypavif"):
		return anImage
	}
	return binaryData
}

var zeros = SetOf("\x00")

// IsWide reports whether a line is printable text with zero bytes between its
// characters, as ASCII is in a wider encoding. One run of zeros is a hole.
func IsWide(line []byte) bool {
	line = bytes.TrimLeft(line, "\xff\xfe")
	pieces := AppendWords(nil, line, zeros)
	for _, piece := range pieces {
		if b := line[piece.From]; piece.Len() > 1 || b < '\t' || b > '~' {
			return false
		}
	}
	return len(pieces) > 3 && len(line) <= 4*len(pieces)+3
}

// Binary refuses input that has zero bytes all through it, from some place on.
func Binary(at Position) *Error { return Errorf(ErrNoBoard, at, "this is %s", binaryData) }

// ErrWide refuses an encoding that is not read.
var ErrWide = Errorf(ErrUnsupported, Position{}, "this is UTF-32, or UTF-16 with no byte order mark; %s", UseIconv)
