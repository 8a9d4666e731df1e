package solver

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"unlur/solver/internal/core"
)

var errClosed = errors.New("the solver is closed")

// A slot is the right to run one thread. In an engine's pool it holds that thread's worker.
type slot struct{ worker core.Worker }

// A pool is a solver's threads, or an engine's workers. Each call takes one for itself, and borrows
// idle ones, which it gives back as soon as another call waits.
type pool struct {
	idle       chan *slot
	waiting    atomic.Int32
	collecting sync.Mutex // held while all workers are collected
	closed     chan struct{}
}

func newPool(size int) *pool {
	p := &pool{idle: make(chan *slot, size), closed: make(chan struct{})}
	for range size {
		p.idle <- new(slot)
	}
	return p
}

// take waits for a worker. It returns nil if ctx ends first.
func (p *pool) take(ctx context.Context) (*slot, error) {
	if w := p.tryTake(); w != nil {
		return w, nil
	}
	p.waiting.Add(1)
	defer p.waiting.Add(-1)
	select {
	case w := <-p.idle:
		return w, nil
	case <-p.closed:
		return nil, errClosed
	case <-ctx.Done():
		return nil, nil
	}
}

// tryTake returns an idle worker, or nil.
func (p *pool) tryTake() *slot {
	select {
	case w := <-p.idle:
		return w
	default:
		return nil
	}
}

func (p *pool) giveBack(w *slot) { p.idle <- w }

// collect takes every worker, unless the pool is closed. The caller holds collecting.
func (p *pool) collect() ([]*slot, bool) {
	select {
	case <-p.closed:
		return nil, false
	default:
	}
	workers := make([]*slot, cap(p.idle))
	for i := range workers {
		workers[i] = <-p.idle
	}
	return workers, true
}

// whileIdle runs f while no search does.
func (p *pool) whileIdle(f func()) {
	p.collecting.Lock()
	defer p.collecting.Unlock()
	if workers, ok := p.collect(); ok {
		f()
		for _, w := range workers {
			p.giveBack(w)
		}
	}
}

// close waits for every search and allows no more. It reports false if that was done before.
func (p *pool) close() bool {
	p.collecting.Lock()
	defer p.collecting.Unlock()
	_, ok := p.collect()
	if ok {
		close(p.closed)
	}
	return ok
}
