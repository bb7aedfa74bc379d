//go:build !purego

package solver

import "testing"

// A processor with AVX-512 would otherwise leave half of the AVX2 round untried.
func TestTunedWithoutAVX512(t *testing.T) {
	if !useAVX512 {
		t.Skip("the other tests run without it")
	}
	useAVX512 = false
	defer func() { useAVX512 = true }()
	TestTunedRoutinesMatchPortable(t)
	TestTunedRoundSkipsNoBusyLane(t)
	TestTunedSearchTakesThePortableSteps(t)
}
