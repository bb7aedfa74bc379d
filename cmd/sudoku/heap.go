package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// spaceCollections lets a small heap grow by some megabytes between collections. By
// default they come so often that they take a tenth to a quarter of a run's time.
// A large heap still only doubles.
func spaceCollections() {
	const room, mostPercent = 8 << 20, 200
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var adjust func(struct{})
	afterNext := func() { runtime.AddCleanup(new([32]byte), adjust, struct{}{}) }
	adjust = func(struct{}) {
		metrics.Read(live)
		debug.SetGCPercent(int(min(max(100*room/(live[0].Value.Uint64()+1), 100), mostPercent)))
		afterNext()
	}
	debug.SetGCPercent(mostPercent)
	afterNext()
}
