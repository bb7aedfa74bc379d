//go:build !amd64 || purego

package kernel

func screenWide([]byte, []uint32, []Verdict) (done int) { return 0 }

// HasVectorFields says that Ends and Skip have vector versions here.
const HasVectorFields = false

func endsVector(_ []byte, from int, _ byte, _ []uint32) (n, next int) { return 0, from }

func skipVector([]byte, *Class, []uint32, int, []uint32) (done int) { return 0 }

func unsnappy(_, _ []byte) bool { return false }
