package source

import "sync/atomic"

// A lease closes a file or a spool once nobody reads it. A nil lease does nothing.
type lease struct {
	readers atomic.Int32
	close   func()
}

// newLease returns a lease with one reader.
func newLease(close func()) *lease {
	l := &lease{close: close}
	l.readers.Store(1)
	return l
}

func (l *lease) keep() (release func()) {
	if l != nil {
		l.readers.Add(1)
	}
	return l.release
}

func (l *lease) release() {
	if l != nil && l.readers.Add(-1) == 0 {
		l.close()
	}
}
