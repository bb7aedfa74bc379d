package match

// Keys holds the keys of a batch of boards. It keeps nothing of the boards
// themselves. The zero value is an empty batch for [LookUpAndAdd].
type Keys struct {
	use     Use
	keys    []key
	records []byte
	gaps    []Gap
	matched int // keys that the index has taken
}

type key struct {
	hash      uint64 // of the form, if the key is exact or settled
	invariant uint64 // hashed, if the key is grouped
	start     int    // of the record
	formSize  uint16
	mode      Mode
	settled   bool
	failed    bool
	grouped   bool // it is looked for by its invariant first
}

// Reset empties the batch, keeps its memory, and says what the index is to do with the next one.
func (k *Keys) Reset(use Use) { *k = Keys{use, k.keys[:0], k.records[:0], k.gaps[:0], 0} }

// Len returns the number of boards.
func (k *Keys) Len() int { return len(k.keys) }

// Fail says that a board has a finding of its own, so that no board without one repeats it.
func (k *Keys) Fail(board int) { k.keys[board].failed = true }

// Gaps returns the boards that could not be keyed as asked, in order, until the next Reset.
func (k *Keys) Gaps() []Gap { return k.gaps }

// add appends a key that holds a board as it was written.
func (k *Keys) add(b *Board, mode Mode) *key {
	start := len(k.records)
	k.records = appendForm(k.records, b)
	k.keys = append(k.keys, key{})
	added := &k.keys[len(k.keys)-1]
	added.start, added.formSize, added.mode = start, uint16(len(k.records)-start), mode
	if mode != Exact {
		k.records = append(k.records, make([]byte, symmetrySize)...)
	}
	return added
}

// noteGap is about the board that will be added next.
func (k *Keys) noteGap(err error) { k.gaps = append(k.gaps, Gap{len(k.keys), err}) }

func (k *Keys) form(of *key) []byte { return k.records[of.start:][:of.formSize] }

func (k *Keys) record(of *key) record { return k.records[of.start:][:of.recordSize()] }

func (k *key) recordSize() int {
	if k.mode == Exact {
		return int(k.formSize)
	}
	return int(k.formSize) + symmetrySize
}

// firstHash is the one that the key is first looked for under.
func (k *key) firstHash() uint64 {
	if k.grouped {
		return k.invariant
	}
	return k.hash
}
