package batch

import (
	"context"
	"testing"
	"time"
)

// BenchmarkQueueCost reports the time that a worker spends outside its tasks, when
// each takes a second. The server is on loopback, and keeps its streams on disk.
func BenchmarkQueueCost(b *testing.B) {
	q := mustConnect(b, serve(b, "jetstream {}"))
	jobs := mustJobs(b, "unlur,3,standard,0-3,1h,1")
	var inTasks time.Duration
	w := newTestWorker(b)
	w.Slots = 1
	w.step = func(ctx context.Context, task []byte, news [][]byte) ([]byte, error) {
		started := time.Now()
		answer, err := w.Solver.Step(ctx, task, news)
		time.Sleep(time.Second - time.Since(started))
		inTasks += time.Since(started)
		return answer, err
	}
	for b.Loop() {
		if _, err := coordinate(b.Context(), q, jobs, Options{Fresh: true}, w); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(100*(b.Elapsed()-inTasks).Seconds()/inTasks.Seconds(), "%overhead")
}
