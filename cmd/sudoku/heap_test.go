package main

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestALargeHeapOnlyDoubles(t *testing.T) {
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	spaceCollections()
	large := make([]byte, 32<<20)
	for range 1000 { // the cleanup runs some time after a collection
		runtime.GC()
		if metrics.Read(percent); percent[0].Value.Uint64() == 100 {
			runtime.KeepAlive(large)
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("the heap may grow by %d%%", percent[0].Value.Uint64())
}
