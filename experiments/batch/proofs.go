package batch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"unlur/game"
	"unlur/solver"
	"unlur/solver/split"
	"unlur/tt"
)

// proofs are the positions that a coordinator is splitting. Its loop shares them with the callers of a [Cluster].
type proofs struct {
	// wake tells the loop that a proof has started or stopped.
	wake  chan struct{}
	nodes atomic.Uint64
	// threads is the latest number over all workers.
	threads atomic.Int64

	mu       sync.Mutex
	split    *split.Coordinator
	open     map[*split.Proof]chan struct{} // each is closed when its proof is done
	cutShort bool                           // some caller has given up
}

func newProofs(opts Options) (*proofs, error) {
	c, err := split.New(split.Config{Memory: opts.Memory, Store: opts.Store, Parts: opts.Parts})
	return &proofs{wake: make(chan struct{}, 1), split: c, open: map[*split.Proof]chan struct{}{}}, err
}

func (s *proofs) close() error { return errors.Join(s.sync(), s.split.Close()) }

func (s *proofs) sync() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.split.Sync()
}

func (s *proofs) wakeUp() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// start adds a proof, and returns a channel that is closed when it is done.
func (s *proofs) start(position game.Position, limits split.Limits) (*split.Proof, <-chan struct{}, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.split.Start(position, limits)
	if err != nil {
		return nil, nil, err
	}
	done := make(chan struct{})
	s.open[p] = done
	s.announce()
	return p, done, nil
}

// announce closes the channels of the proofs that are done. The caller holds the lock.
func (s *proofs) announce() {
	for p, waiting := range s.open {
		if _, done := p.Result(); done {
			close(waiting)
			delete(s.open, p)
		}
	}
}

// await proves a position, unless ctx ends first.
func (s *proofs) await(ctx context.Context, position game.Position) (*split.Proof, solver.Result, error) {
	began := time.Now()
	p, done, err := s.start(position, split.Limits{})
	if err != nil {
		return nil, solver.Result{BestMove: game.NoCell}, err
	}
	s.wakeUp()
	select {
	case <-done:
	case <-ctx.Done():
	}
	r := s.stop(p)
	r.Elapsed = time.Since(began)
	return p, r, nil
}

// stop ends a proof, done or not, and returns its result.
func (s *proofs) stop(p *split.Proof) solver.Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.split.Stop(p)
	s.announce()
	s.wakeUp()
	r, _ := p.Result()
	s.cutShort = s.cutShort || r.Winner == game.Unknown
	return r
}

func (s *proofs) anyOpen() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.open) > 0
}

// order drops the steps that are no longer needed, and adds others until each thread has a task. It updates sent.
func (s *proofs) order(o *orders, sent map[split.TaskID]*sentTask, threads, messageSize int) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.announce()
	s.threads.Store(int64(threads))
	free := threads // that no root step takes
	for _, t := range sent {
		if t.round != nil {
			free--
		}
	}
	for found := true; found && err == nil; {
		for _, id := range s.split.Needless() {
			if i := slices.Index(o.tasks, id); i >= 0 {
				o.tasks = slices.Delete(o.tasks, i, i+1)
			} else if sent[id] != nil {
				o.needless = append(o.needless, id)
			}
			delete(sent, id)
		}
		if len(sent) >= threads {
			break
		}
		var task split.Task
		if task, found, err = s.split.Next(free); found {
			sent[task.ID], o.tasks = &sentTask{message: task.Message}, append(o.tasks, task.ID)
		}
	}
	if len(s.open) > 0 { // Until then the news wait in the coordinator, which bounds them.
		o.news = s.split.News(messageSize)
	}
	return err
}

func (s *proofs) accept(a *split.Answer) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.announce()
	s.nodes.Add(a.Nodes())
	return s.split.Accept(a)
}

func (s *proofs) teach(p game.Position, r tt.Record) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.split.Teach(p, r)
}

func (s *proofs) progress() split.Progress {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.split.Progress()
}
