package match

// The first bytes come from the heap, so that a small index needs no system call.
const heapShare = 2 << 20

// Memory hands out zeroed pieces that last until release.
//
// Where it can, it maps them in huge pages outside the heap. Page faults and TLB
// misses would otherwise be most of an index's time, and the collector would let
// other garbage grow to the size of the index.
type memory struct {
	regions [][]byte
	spare   []byte // the end of the last region
	taken   int
}

// take needs a size that is a multiple of 8, and far less than a region.
func (m *memory) take(size int) []byte {
	if m.taken += size; m.taken > heapShare && len(m.spare) < size {
		if region, aligned := mapRegion(); region != nil {
			m.regions, m.spare = append(m.regions, region), aligned
		}
	}
	if len(m.spare) < size {
		return make([]byte, size)
	}
	piece := m.spare[:size:size]
	m.spare = m.spare[size:]
	// A page that is first only read is faulted in twice, and may lose its chance to be huge.
	piece[0], piece[size-1] = 0, 0
	return piece
}

func (m *memory) release() {
	for _, region := range m.regions {
		unmapRegion(region)
	}
	*m = memory{}
}
