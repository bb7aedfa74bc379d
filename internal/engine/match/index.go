package match

import (
	"hash/maphash"

	"example.com/sudoku/internal/engine/symmetry"
)

const (
	// lookAhead is the number of keys whose memory is fetched together.
	lookAhead = 64

	// usualEntrySize is about that of a 9x9 board's.
	usualEntrySize = 52
)

// An Index remembers boards, and where each first stood. It is for one goroutine,
// except that NewKeyer is safe at any time.
//
// Most boards share their invariant with no other, and need no canonical form. So
// the first board with an invariant, its head, is filed under it as it was
// written, and is settled only when a second one comes. Any further, different
// boards are filed under the hash of their canonical form.
type Index struct {
	*settings
	memory  memory
	tables  tables
	entries entries
	finder  symmetry.Finder
	last    address // of the last board, if it was added
	fetched uint64  // keeps the reads of fetch from being optimised away
}

// Settings are what an index shares with its keyers.
type settings struct {
	mode   Mode
	budget int64
	seed   maphash.Seed
	hint   *hint
}

// NewIndex returns an empty index. The budget is the solver's, for each board in
// the mode Solution; 0 means none. The index must be closed.
func NewIndex(mode Mode, budget int64) *Index {
	return &Index{settings: &settings{mode, budget, maphash.MakeSeed(), newHint()}}
}

// Close empties the index and gives back its memory, most of which the garbage
// collector does not manage. Its keyers need not have ended.
func (x *Index) Close() {
	x.tables, x.entries = tables{}, entries{}
	x.memory.release()
}

// NewKeyer returns a keyer whose keys are for this index only.
func (x *Index) NewKeyer() *Keyer { return &Keyer{settings: x.settings} }

// Match takes the next boards of a batch, those before end, and appends to dst the ones
// that match an earlier one, of this batch or another. It calls locate with the place in
// keys of each board that it remembers; with [LookUp] that may be nil.
//
// A board that passes matches none that failed, and is remembered in its place.
func (x *Index) Match(dst []Match, keys *Keys, end int, locate func(board int) Location) []Match {
	for ; keys.matched < end; keys.matched++ {
		i := keys.matched
		if i%lookAhead == 0 {
			x.fetch(keys.keys[i:min(i+lookAhead, len(keys.keys))])
		}
		k := &keys.keys[i]
		found, hash, flags := x.find(keys, k)
		x.last = 0
		switch isNew := found == 0 || !k.failed && x.entries.at(found).is(hasFailed); {
		case isNew && keys.use != LookUp:
			if keys.use == AddReference {
				flags |= isReference
			}
			if k.settled {
				flags |= isSettled
			}
			if k.failed {
				flags |= hasFailed
			}
			if x.last = x.entries.add(&x.memory, flags, keys.record(k), locate(i)); found == 0 {
				x.tables.insert(&x.memory, hash, x.last)
			} else {
				x.tables.replace(hash, found, x.last)
			}
		case !isNew && keys.use != AddReference:
			first := x.entries.at(found)
			dst = append(dst, Match{i, first.location(k), first.is(isReference), k.mode, found})
		}
	}
	return dst
}

// A Handle stands for a board that the index remembers. The zero value stands for none.
type Handle address

// Last returns the handle of the last board that Match was given.
func (x *Index) Last() Handle { return Handle(x.last) }

// Fail is [Keys.Fail] for a board that has been matched already.
func (x *Index) Fail(h Handle) {
	if h != 0 {
		x.entries.at(address(h))[0] |= hasFailed
	}
}

// fetch reads what the keys are likely to need, in loops so short that their cache misses overlap.
func (x *Index) fetch(keys []key) {
	var homes, spills [lookAhead]*bucket
	var hashes [lookAhead]uint64
	count := 0
	for i := range keys {
		hash := keys[i].firstHash()
		if t := x.tables.of(hash); len(t.pages) > 0 {
			home := t.home(hash)
			homes[count], spills[count], hashes[count] = t.bucket(home), t.bucket(t.after(home)), hash
			count++
		}
	}
	var sum, full uint64
	for _, home := range homes[:count] {
		sum += home.marks
	}
	for i, home := range homes[:count] {
		spills[full%lookAhead] = spills[i]
		full += (home.count() + 1) / (bucketSlots + 1)
	}
	for _, spill := range spills[:full] {
		sum += spill.marks
	}
	var likely [lookAhead]entry
	found := 0
	for i, home := range homes[:count] {
		if marked := home.marked(hashes[i]); marked != 0 {
			if a := home.entry(marked, hashes[i]); a != 0 {
				likely[found] = x.entries.at(a)
				found++
			}
		}
	}
	for _, e := range likely[:found] {
		sum += uint64(e[0] + e[min(usualEntrySize, len(e))-1])
	}
	x.fetched = sum
}

// find returns the entry that a key matches, if any, and the hash and the flags for its own.
func (x *Index) find(keys *Keys, k *key) (found address, hash uint64, flags byte) {
	if k.grouped {
		if found = x.findHead(keys, k); found == 0 {
			return 0, k.invariant, isHead
		}
		head := x.entries.at(found)
		x.settleBoth(head, keys, k)
		if head.startsWith(keys.form(k)) {
			return found, k.invariant, isHead
		}
	}
	return x.tables.find(k.hash, func(a address) bool { return x.entries.at(a).startsWith(keys.form(k)) }), k.hash, 0
}

// findHead takes invariants with the same table and tag for the same: there is one head for them all.
func (x *Index) findHead(keys *Keys, k *key) address {
	return x.tables.find(k.invariant, func(a address) bool {
		e, r := x.entries.at(a), keys.record(k)
		_, classSize := r.shape()
		return e.is(isHead) && e.startsWith(r[:classSize])
	})
}

// settleBoth works out the canonical forms that the hint did not foresee.
func (x *Index) settleBoth(head entry, keys *Keys, k *key) {
	var room smallBoard
	if !head.is(isSettled) {
		shape, digits := head.record(k).unpack(&room)
		head.record(k).settle(&x.finder, shape, digits)
		head[0] |= isSettled
	}
	if !k.settled {
		shape, digits := keys.record(k).unpack(&room)
		x.settle(&x.finder, keys, k, shape, digits)
	}
}

func (s *settings) settle(finder *symmetry.Finder, keys *Keys, k *key, shape symmetry.Shape, digits []byte) {
	keys.record(k).settle(finder, shape, digits)
	k.settled, k.hash = true, maphash.Bytes(s.seed, keys.form(k))
}

// Mapping returns the plainest symmetry that turns the earlier board, as it was
// written, into the matching one. In the mode Solution it is between their
// solutions. The keys must still hold the batch of the match.
func (x *Index) Mapping(keys *Keys, m Match) symmetry.Symmetry {
	k := &keys.keys[m.Board]
	if k.mode == Exact {
		shape, _ := keys.record(k).shape()
		return symmetry.Identity(shape.Size())
	}
	var formRoom, firstRoom smallBoard
	shape, form := keys.record(k).unpack(&formRoom)
	fromFirst, fromLater := x.entries.at(m.entry).record(k).toCanonical(shape), keys.record(k).toCanonical(shape)
	toFirst, toLater := fromFirst.Inverse(), fromLater.Inverse()
	first, mapping := firstRoom[:len(form)], fromFirst.Then(&toLater)
	toFirst.Apply(first, form)
	return symmetry.Plainest(shape, first, &mapping)
}
