package solver

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/core"
	"unlur/solver/internal/wire"
)

// Step works on one task of package [unlur/solver/split], and returns the answer for it. A step of a split proof
// runs on one thread, and first learns from the coordinator's news that have come since the last call.
// A root step is [Solver.Solve] within the task's time, and needs no news.
// If ctx ends first, there is no answer and no error.
//
// The solver should have no timeout. The first task of a coordinator that wants a certificate clears its tables.
func (s *Solver) Step(ctx context.Context, task []byte, news [][]byte) ([]byte, error) {
	t, err := wire.DecodeTask(task)
	if err != nil {
		return nil, fmt.Errorf("the task: %w", err)
	}
	if t.Time != 0 {
		return s.rootStep(ctx, t)
	}
	defer s.runs.join(t.Header, s.Clear)()
	for _, data := range news {
		for len(data) > 0 {
			var n wire.News
			if n, data, err = wire.DecodeNews(data); err == nil && n.Run == t.Run {
				err = s.learn(ctx, n)
			}
			if err != nil {
				return nil, fmt.Errorf("the news: %w", err)
			}
		}
	}
	c, err := s.begin(ctx, t.Position)
	if err != nil {
		return nil, err
	}
	defer c.end()
	if c.stopped.Load() {
		return nil, nil
	}
	answer, err := c.step(t)
	if errors.Is(err, core.ErrStopped) || c.stopped.Load() {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Position, err)
	}
	return answer.Encode(), nil
}

func (s *Solver) rootStep(ctx context.Context, t wire.Task) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, t.Time)
	defer cancel()
	r, err := s.Solve(limited, t.Position)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Position, err)
	}
	if r.Winner == game.Unknown && ctx.Err() != nil {
		return nil, nil // A step that was cut short does not show that its time is too little.
	}
	root := &wire.Root{Position: t.Position, Time: t.Time, Winner: r.Winner, Move: r.BestMove}
	return wire.Answer{Header: t.Header, Nodes: r.Nodes, Elapsed: r.Elapsed, Basis: r.Basis, Root: root}.Encode(), nil
}

func (s *Solver) learn(ctx context.Context, n wire.News) error {
	c, err := s.begin(ctx, n.Board.Start())
	if err != nil {
		return err
	}
	defer c.end()
	if c.worker != nil {
		c.worker.Learn(n.DrawGoesTo, n.Findings)
	}
	return nil
}

func (c *call) step(t wire.Task) (a wire.Answer, err error) {
	job := core.Job{Position: t.Position, DrawGoesTo: t.DrawGoesTo, Stopped: c.stopped.Load}
	before := c.worker.Nodes()
	a = wire.Answer{Header: t.Header, Serial: t.Serial, Basis: basis.Proved}
	a.Findings, a.Proved = c.worker.Step(job, t.Budget)
	if t.Certified {
		a.Parts, err = core.CertifyAll(c.worker, job, a.Lemmas)
		a.Lemmas = nil
	} else {
		a.Basis = c.solver.store.Basis()
	}
	a.Nodes, a.Elapsed = c.worker.Nodes()-before, time.Since(c.began)
	return a, err
}

// runs keeps the certified lemmas of two coordinators apart, since one cannot follow a citation of the other's.
type runs struct {
	mu      sync.RWMutex // read-locked by each step
	current wire.Run
}

// join switches to a task's run. If that is new and certified, it first waits for the other steps, and calls forget.
func (r *runs) join(h wire.Header, forget func()) (leave func()) {
	r.mu.RLock()
	for h.Certified && r.current != h.Run {
		r.mu.RUnlock()
		r.mu.Lock()
		if r.current != h.Run {
			forget()
			r.current = h.Run
		}
		r.mu.Unlock()
		r.mu.RLock()
	}
	return r.mu.RUnlock
}
