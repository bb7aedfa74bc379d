package match

import (
	"runtime"
	"slices"
	"testing"
)

func TestKeyersSettleAllButTheFirstDisguise(t *testing.T) {
	const different = 50
	index, lazy := NewIndex(Equivalent, 0), 0
	defer index.Close()
	for boards := range slices.Chunk(disguises(differentPuzzles(different), 20), 100) {
		var keys Keys
		if err := index.NewKeyer().Append(t.Context(), &keys, boards); err != nil {
			t.Fatal(err)
		}
		lazy += len(slices.DeleteFunc(keys.keys, func(k key) bool { return k.settled }))
	}
	if lazy == 0 || lazy > different {
		t.Errorf("%d boards are left to the index, want 1 to %d", lazy, different)
	}
}

// The count is of every byte allocated or mapped, at each size on the way.
func TestABoardTakesAtMost100Bytes(t *testing.T) {
	const fixedCost = 2 << 20
	boards := differentPuzzles(400_000)
	var before, now runtime.MemStats
	runtime.ReadMemStats(&before)
	index := NewIndex(Equivalent, 0)
	defer index.Close()
	var keys Keys
	keyer, done := index.NewKeyer(), 0
	for _, use := range []Use{AddReference, LookUp} {
		for batch := range slices.Chunk(boards, 2000) {
			keys.Reset(use)
			if use == LookUp {
				batch = batch[:50]
			}
			if err := keyer.Append(t.Context(), &keys, batch); err != nil {
				t.Fatal(err)
			}
			matches := index.Match(nil, &keys, keys.Len(), func(i int) Location { return Location{1, 4_000_000 + done + i, 1, 4_000_000 + done + i} })
			if use == LookUp {
				if len(matches) != len(batch) {
					t.Fatalf("%d of %d boards are found again", len(matches), len(batch))
				}
				continue
			}
			done += len(batch)
			runtime.ReadMemStats(&now)
			used := int(now.TotalAlloc - before.TotalAlloc)
			if len(index.memory.regions) > 0 {
				used += index.memory.taken - heapShare
			}
			if used > fixedCost+100*done {
				t.Fatalf("%d bytes for %d boards", used, done)
			}
		}
	}
}
