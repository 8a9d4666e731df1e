package atomicfile

import (
	"sync"
	"time"
)

// The pause between two writes grows with the time that one takes, so that writing takes a small share of a run.
const (
	shortestPause  = time.Second
	longestPause   = time.Minute
	pausesPerWrite = 50
)

// KeepSaving calls save now and then, until stop returns. Save reports whether it had anything to write.
// Stop may be called more than once.
func KeepSaving(save func() bool) (stop func()) {
	stopped := make(chan struct{})
	var saver sync.WaitGroup
	saver.Go(func() {
		for pause := shortestPause; ; {
			select {
			case <-stopped:
				return
			case <-time.After(pause):
			}
			if began := time.Now(); save() {
				pause = min(max(shortestPause, pausesPerWrite*time.Since(began)), longestPause)
			}
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		saver.Wait()
	})
}
