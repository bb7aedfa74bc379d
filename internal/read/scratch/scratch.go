// Package scratch lends memory to the values of one row, and takes it back for the next.
// That spares a quarter of the careful reader's time, where no row need be kept.
package scratch

// A Lease says for how long memory is lent. The zero value lends it for good.
type Lease struct{ number int }

// Renew ends the loans so far, and starts new ones. Nothing may point to what was lent.
func (l *Lease) Renew() {
	if l.number >= 0 {
		l.number++
	}
}

// Keep makes the present loans and all later ones last for good.
func (l *Lease) Keep() { l.number = -1 }

func (l Lease) isForGood() bool { return l.number <= 0 }

// A Pool is the memory for values of one type. The zero value is ready to use.
type Pool[T any] struct {
	buffer []T
	lease  int
}

// take returns room that may hold old values.
func (p *Pool[T]) take(l Lease, n int) []T {
	if l.isForGood() {
		return make([]T, n)
	}
	if p.lease != l.number {
		p.buffer, p.lease = p.buffer[:0], l.number
	}
	if len(p.buffer)+n > cap(p.buffer) {
		p.buffer = make([]T, 0, 2*cap(p.buffer)+n)
	}
	from := len(p.buffer)
	p.buffer = p.buffer[:from+n]
	return p.buffer[from : from+n : from+n]
}

// Make returns n zero values.
func (p *Pool[T]) Make(l Lease, n int) []T {
	values := p.take(l, n)
	if !l.isForGood() {
		clear(values)
	}
	return values
}

// Clone returns a copy of some values.
func (p *Pool[T]) Clone(l Lease, values []T) []T {
	copied := p.take(l, len(values))
	copy(copied, values)
	return copied
}

// Copy returns a copy of one.
func (p *Pool[T]) Copy(l Lease, value *T) *T {
	copied := &p.take(l, 1)[0]
	*copied = *value
	return copied
}
