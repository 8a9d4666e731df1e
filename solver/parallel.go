package solver

import (
	"sync"
	"sync/atomic"
	"time"

	"unlur/game"
	"unlur/solver/internal/core"
)

// A search runs alone for this long, so that a small one starts no threads, and
// then looks for idle workers at growing intervals.
const (
	firstWait   = time.Millisecond
	longestWait = 20 * time.Millisecond
)

// search proves a position with the call's worker, and any that are idle meanwhile.
func (c *call) search(p game.Position, drawGoesTo game.Colour) (core.Verdict, bool) {
	t := team{call: c, job: core.Job{Position: p, DrawGoesTo: drawGoesTo}}
	t.job.Shared = t.shared.Load
	if c.solver.config.Store != nil {
		t.job.Store, t.job.Observers = c.solver.store, []core.Observer{c.solver.store}
	}
	if c.solver.config.Store != nil && c.solver.config.Algorithm == DFPN && !c.solver.store.NoLemmas {
		book, attempts := c.solver.store.OpenBookmark(p, drawGoesTo)
		defer func() { book.Close(t.proved.Load()) }()
		c.worker.Learn(drawGoesTo, core.Findings{Attempts: attempts})
		t.job.Observers = append(t.job.Observers, book)
	}
	if cap(c.engine.workers.idle) > 1 && c.solver.config.Algorithm != Plain {
		t.finished = make(chan struct{})
		t.helpers.Go(t.borrowWorkers)
	}
	t.work(c.worker, func() bool { return c.stopped.Load() || t.proved.Load() })
	if t.finished != nil {
		close(t.finished)
		t.helpers.Wait()
	}
	return t.verdict, t.proved.Load()
}

// A team is the workers on one job.
type team struct {
	call           *call
	job            core.Job
	helpers        sync.WaitGroup
	finished       chan struct{}
	shared, proved atomic.Bool
	verdict        core.Verdict // written by whoever sets proved
}

// work searches on one worker, until the job is proved or stopped says so.
func (t *team) work(w core.Worker, stopped func() bool) {
	job, before := t.job, w.Nodes()
	job.Stopped = stopped
	verdict, done := w.Search(job)
	if done && t.proved.CompareAndSwap(false, true) {
		t.verdict = verdict
	}
	t.call.nodes.Add(w.Nodes() - before)
}

// borrowWorkers sets idle workers to the job until it is finished. Each leaves as soon as another call waits.
func (t *team) borrowWorkers() {
	threads, workers := t.call.solver.threads, t.call.engine.workers
	leave := func() bool {
		return t.call.stopped.Load() || t.proved.Load() || threads.waiting.Load() > 0 || workers.waiting.Load() > 0
	}
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		select {
		case <-t.finished:
			return
		case <-time.After(wait):
		}
		for !leave() {
			thread := threads.tryTake()
			if thread == nil {
				break
			}
			slot := workers.tryTake()
			if slot == nil {
				threads.giveBack(thread)
				break
			}
			t.shared.Store(true)
			t.helpers.Go(func() {
				t.work(t.call.engine.workerIn(slot), leave)
				workers.giveBack(slot)
				threads.giveBack(thread)
			})
		}
	}
}
