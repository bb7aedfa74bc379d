package match

import (
	"slices"
	"sync"
	"sync/atomic"
)

const (
	firstLayerWords = 1 << 12
	layerGrowth     = 4

	// Four invariants to a word, at four bits each, are wrongly found once in 200 times.
	invariantsPerWord = 4
)

// A hint tells keyers which invariants some keyer has met, and so which boards
// will need their canonical form. It is a Bloom filter that grows by layers, and
// is safe for concurrent use. A wrong answer costs time and nothing else.
type hint struct {
	layers atomic.Pointer[[]layer] // the last is the one added to

	mutex sync.Mutex
	added int // to the last layer
}

type layer []atomic.Uint64

func newHint() *hint {
	h := new(hint)
	h.layers.Store(&[]layer{make(layer, firstLayerWords)})
	return h
}

func (l layer) word(hash uint64) *atomic.Uint64 { return &l[hash>>24&uint64(len(l)-1)] }

func bitsOf(hash uint64) uint64 {
	return 1<<(hash&63) | 1<<(hash>>6&63) | 1<<(hash>>12&63) | 1<<(hash>>18&63)
}

func (h *hint) has(hash uint64) bool {
	bits := bitsOf(hash)
	return slices.ContainsFunc(*h.layers.Load(), func(l layer) bool { return l.word(hash).Load()&bits == bits })
}

func (h *hint) add(hash uint64) {
	layers := *h.layers.Load()
	layers[len(layers)-1].word(hash).Or(bitsOf(hash))
}

// count is told of additions in bulk, so that keyers seldom meet here.
func (h *hint) count(added int) {
	if added == 0 {
		return
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	layers := *h.layers.Load()
	words := len(layers[len(layers)-1])
	if h.added += added; h.added >= words*invariantsPerWord {
		grown := append(slices.Clip(layers), make(layer, words*layerGrowth))
		h.layers.Store(&grown)
		h.added = 0
	}
}
