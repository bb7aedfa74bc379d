package kernel

import "encoding/binary"

// SnappySlack is the capacity that Unsnappy needs past the end of its slices. It overwrites that of dst.
const SnappySlack = 16

// Unsnappy fills dst with a Snappy block of just that size, and reports whether it did. It has
// no portable version: what it refuses, for whatever reason, is for a library to unpack or explain.
func Unsnappy(dst, block []byte) bool {
	size, n := binary.Uvarint(block)
	return 0 < n && n <= binary.MaxVarintLen32 && size == uint64(len(dst)) &&
		min(cap(dst)-len(dst), cap(block)-len(block)) >= SnappySlack && unsnappy(dst, block[n:])
}
