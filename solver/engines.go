package solver

import (
	"errors"
	"sync"

	"unlur/game"
	"unlur/solver/internal/core"
	"unlur/solver/internal/wide"
)

// spareMemory is what the workers of an engine may take beside [Config.Memory].
const spareMemory = 48 << 20

// An engine is the tables for one width of board, and the workers that search with them.
type engine struct {
	core.Engine
	workers *pool
	charged int64 // to the budget, for the workers
	users   int
}

// engines holds a solver's engine for each width of board that it has met. They share one budget of memory.
type engines struct {
	config  core.Config
	threads int

	mu     sync.Mutex
	all    [wide.Widths]*engine
	closed bool
}

// at returns the engine of a width. The caller holds the lock.
//
// A worker takes from 0.4 MB on the smallest boards to 10 MB on the largest. An engine has one for each
// thread, as far as they fit in the spare memory and half of the budget, which its tables then do without.
func (e *engines) at(w wide.Width) (*engine, error) {
	if e.closed {
		return nil, errClosed
	}
	if e.all[w] != nil {
		return e.all[w], nil
	}
	tables, err := w.New(e.config)
	if err != nil {
		return nil, err
	}
	each := tables.WorkerBytes()
	workers := min(int64(e.threads), (spareMemory+e.config.Memory.Bytes()/2)/each)
	e.all[w] = &engine{Engine: tables, workers: newPool(int(workers)), charged: max(0, workers*each-spareMemory)}
	e.config.Memory.Charge(e.all[w].charged)
	return e.all[w], nil
}

// drop gives back the memory of an engine that is not in use. The caller holds the lock.
func (e *engines) drop(w wide.Width) error {
	dropped := e.all[w]
	if dropped == nil {
		return nil
	}
	e.all[w] = nil
	e.config.Memory.Charge(-dropped.charged)
	return dropped.Close()
}

// of returns the engine of a board, for questions that need no tables.
func (e *engines) of(b *game.Board) (*engine, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.at(wide.Of(b))
}

// enter starts a use of one engine's tables. If memory is short, the engines that are not in use give theirs back.
func (e *engines) enter(w wide.Width) (*engine, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for other := range wide.Widths {
		idle := e.all[other] != nil && e.all[other].users == 0 && other != w
		if idle && e.config.Memory.Used() > e.config.Memory.Bytes()/8 {
			if err := e.drop(other); err != nil {
				return nil, err
			}
		}
	}
	entered, err := e.at(w)
	if err == nil {
		entered.users++
	}
	return entered, err
}

func (e *engines) leave(entered *engine) {
	e.mu.Lock()
	defer e.mu.Unlock()
	entered.users--
}

// clear forgets everything. No engine may be in use.
func (e *engines) clear() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, engine := range e.all {
		if engine != nil {
			engine.Clear()
		}
	}
}

// close gives all tables back, and allows no new engine. None may be in use.
func (e *engines) close() (err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for w := range wide.Widths {
		err = errors.Join(err, e.drop(w))
	}
	e.closed = true
	return err
}

// workerIn returns the worker in a slot of the engine's pool, which is made when it is first needed.
func (e *engine) workerIn(s *slot) core.Worker {
	if s.worker == nil {
		s.worker = e.NewWorker()
	}
	return s.worker
}
