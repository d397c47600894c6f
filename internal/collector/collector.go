// Package collector sets the garbage collector up for a short run.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Tune must be called once, before the work starts.
func Tune() {
	postponeFirstCollection()
	collectHarderWhenLarge()
}

// collectHarderWhenLarge keeps garbage from doubling the memory of the largest runs.
func collectHarderWhenLarge() {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(900 << 20)
	}
}

// postponeFirstCollection lets the heap grow to 64 MB before the first garbage collection. Most runs
// end before that, and would otherwise spend time marking syntax trees that stay live.
func postponeFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const percent = 1600 // of the runtime's 4 MB minimum
	usual := debug.SetGCPercent(percent)
	// The cleanup runs after the first collection.
	runtime.AddCleanup(new([64]byte), func(usual int) { debug.SetGCPercent(usual) }, usual)
}
