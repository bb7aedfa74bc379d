package dataset

import "sync/atomic"

// A Lease frees a file, a spool or a dictionary once nobody reads it. A nil Lease does nothing.
type Lease struct {
	readers atomic.Int32
	free    func()
}

// NewLease returns a Lease with one reader.
func NewLease(free func()) *Lease {
	l := &Lease{free: free}
	l.readers.Store(1)
	return l
}

// Keep adds a reader.
func (l *Lease) Keep() (release func()) {
	if l != nil {
		l.readers.Add(1)
	}
	return l.Release
}

// Release takes a reader away.
func (l *Lease) Release() {
	if l != nil && l.readers.Add(-1) == 0 {
		l.free()
	}
}
