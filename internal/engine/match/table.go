package match

import (
	"math/bits"
	"slices"
	"unsafe"
)

const (
	tableCount  = 64
	pageBuckets = 256
	bucketSlots = 7

	// A slot is 0, or the top bits of a hash, its tag, above an entry's address.
	addressBits = 38
	addressMask = 1<<addressBits - 1
)

// Tables find entries by their hashes. There are many, made of pages, so that
// one grows in place through a small buffer and leaves no garbage.
type tables struct {
	tables [tableCount]table
	moving []uint64 // the slots of a table while it grows
}

// A table has a power of two of buckets, or none. A full bucket spills into the next.
type table struct {
	pages [][]bucket // not pointers to arrays, whose test for nil is a cache miss
	room  int        // the slots that may be filled before it must grow
}

// A bucket is a cache line of slots, filled from the first.
type bucket struct {
	marks uint64 // the lowest byte of each slot's tag, and above those the number of slots in use
	slots [bucketSlots]uint64
}

const countShift = 8 * bucketSlots

func (b *bucket) count() uint64 { return b.marks >> countShift }

func markOf(hash uint64) uint64 { return hash >> addressBits & 0xff }

// marked returns a bit in the byte of each slot that has the hash's mark, and of a few others.
func (b *bucket) marked(hash uint64) uint64 {
	const ones = 0x01010101010101
	differences := b.marks ^ markOf(hash)*ones
	return (differences - ones) &^ differences & (ones << 7)
}

// entry returns the address in the first of the marked slots if that has the hash's tag, and else 0.
func (b *bucket) entry(marked, hash uint64) address {
	if slot := b.slots[bits.TrailingZeros64(marked)/8]; tagOf(slot) == tagOf(hash) {
		return address(slot & addressMask)
	}
	return 0
}

func tagOf(hash uint64) uint64 { return hash &^ addressMask }

func (t *tables) of(hash uint64) *table { return &t.tables[hash%tableCount] }

func (t *table) size() uint64 { return uint64(len(t.pages)) * pageBuckets }

// home spreads the tags evenly and in order, so growing needs no new hashes.
func (t *table) home(hash uint64) uint64 { return hash >> addressBits * t.size() >> (64 - addressBits) }

func (t *table) after(at uint64) uint64 { return (at + 1) & (t.size() - 1) }

func (t *table) bucket(at uint64) *bucket { return &t.pages[at/pageBuckets][at%pageBuckets] }

// find returns the entry with the hash's tag that is wanted, or 0.
func (t *tables) find(hash uint64, wanted func(address) bool) address {
	in := t.of(hash)
	if len(in.pages) == 0 {
		return 0
	}
	for at := in.home(hash); ; at = in.after(at) {
		b := in.bucket(at)
		for marked := b.marked(hash); marked != 0; marked &= marked - 1 {
			if found := b.entry(marked, hash); found != 0 && wanted(found) {
				return found
			}
		}
		if b.count() < bucketSlots {
			return 0
		}
	}
}

func (t *tables) insert(m *memory, hash uint64, entry address) {
	in := t.of(hash)
	if in.room == 0 {
		t.grow(m, in)
	}
	in.put(tagOf(hash) | uint64(entry))
	in.room--
}

// replace files an entry in the place of one that find has returned.
func (t *tables) replace(hash uint64, old, entry address) {
	in := t.of(hash)
	for at := in.home(hash); ; at = in.after(at) {
		b := in.bucket(at)
		if i := slices.Index(b.slots[:], tagOf(hash)|uint64(old)); i >= 0 {
			b.slots[i] = tagOf(hash) | uint64(entry)
			return
		}
	}
}

func (t *table) put(slot uint64) {
	for at := t.home(slot); ; at = t.after(at) {
		b := t.bucket(at)
		if count := b.count(); count < bucketSlots {
			b.slots[count] = slot
			b.marks += 1<<countShift | markOf(slot)<<(8*count)
			return
		}
	}
}

func (t *tables) grow(m *memory, full *table) {
	if slots := int(full.size()) * bucketSlots; len(t.moving) < slots {
		t.moving = make([]uint64, slots)
	}
	moving, count := t.moving, 0
	for _, page := range full.pages {
		for i := range page {
			*(*[bucketSlots]uint64)(moving[count:]) = page[i].slots
			count += int(page[i].count())
		}
		clear(page)
	}
	for range max(1, len(full.pages)) {
		full.pages = append(full.pages, newPage(m))
	}
	for _, slot := range moving[:count] {
		full.put(slot)
	}
	full.room = int(full.size())*bucketSlots*3/4 - count
}

func newPage(m *memory) []bucket {
	room := m.take(pageBuckets * int(unsafe.Sizeof(bucket{})))
	return unsafe.Slice((*bucket)(unsafe.Pointer(unsafe.SliceData(room))), pageBuckets)
}
