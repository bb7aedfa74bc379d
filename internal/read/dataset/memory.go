package dataset

import (
	"math/bits"
	"sync"
)

// Memory lends the buffers of one page or dictionary. Their content is left over from others.
type Memory struct {
	bytes []*[]byte
	words []*[]uint32

	// OnRelease, if set, gives back what the page shares with others.
	OnRelease func()
}

// pools holds buffers in four sizes for each power of two.
type pools[T any] [4 * bits.UintSize]sync.Pool

var (
	bytePools pools[byte]
	wordPools pools[uint32]
)

func sizeClass(n int) (class, size int) {
	n = max(n, 64) - 1
	shift := bits.Len(uint(n)) - 3
	return 4*shift + n>>shift - 4, (n>>shift + 1) << shift
}

func (p *pools[T]) lend(lent *[]*[]T, n int) []T {
	class, size := sizeClass(n)
	buffer, ok := p[class].Get().(*[]T)
	if !ok {
		buffer = new(make([]T, size))
	}
	*lent = append(*lent, buffer)
	return (*buffer)[:n]
}

func (p *pools[T]) takeBack(lent []*[]T) {
	for _, buffer := range lent {
		class, _ := sizeClass(len(*buffer))
		p[class].Put(buffer)
	}
}

// Bytes lends n bytes.
func (m *Memory) Bytes(n int) []byte { return bytePools.lend(&m.bytes, n) }

// Words lends n words.
func (m *Memory) Words(n int) []uint32 { return wordPools.lend(&m.words, n) }

// Release takes back all that was lent.
func (m *Memory) Release() {
	bytePools.takeBack(m.bytes)
	wordPools.takeBack(m.words)
	if m.OnRelease != nil {
		m.OnRelease()
	}
	*m = Memory{}
}
