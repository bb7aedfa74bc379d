package kernel

import (
	"bytes"
	"unsafe"
)

func bytesOf(verdicts []Verdict) []byte {
	return unsafe.Slice((*byte)(unsafe.SliceData(verdicts)), len(verdicts))
}

// Index returns where a verdict first stands, or -1.
func Index(verdicts []Verdict, v Verdict) int { return bytes.IndexByte(bytesOf(verdicts), byte(v)) }

// Count returns how often a verdict stands.
func Count(verdicts []Verdict, v Verdict) int { return bytes.Count(bytesOf(verdicts), []byte{byte(v)}) }
