//go:build !amd64 || purego

package kernel

func screenWide([]byte, []uint32, []Verdict) (done int) { return 0 }
