//go:build !linux

package match

func mapRegion() (region, aligned []byte) { return nil, nil }

func unmapRegion([]byte) {}
