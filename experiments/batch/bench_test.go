package batch

import (
	"context"
	"testing"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
)

// BenchmarkQueueCost reports the time that a worker spends outside its tasks, when
// each takes a second. The server is on loopback, and keeps its streams on disk.
func BenchmarkQueueCost(b *testing.B) {
	q := mustConnect(b, serve(b, "jetstream {}"))
	jobs := mustJobs(b, "unlur,3,standard,0-3,1h,1")
	var inTasks time.Duration
	w := &worker{Worker: Worker{Slots: 1}, solve: func(context.Context, game.Position) (solver.Result, error) {
		started := time.Now()
		time.Sleep(time.Second)
		inTasks += time.Since(started)
		return solver.Result{Winner: game.WhiteWins, BestMove: game.NoCell, Basis: basis.Proved}, nil
	}}
	for b.Loop() {
		if _, err := coordinate(b.Context(), q, jobs, Options{Fresh: true}, w); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(100*(b.Elapsed()-inTasks).Seconds()/inTasks.Seconds(), "%overhead")
}
