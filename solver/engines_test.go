package solver

import (
	"sync"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/solvertest"
	"unlur/solver/internal/wide"
)

func TestTheWorkersKeepToTheMemory(t *testing.T) {
	configs := []Config{{Threads: 1024, Memory: 16 << 20}, {Threads: 1024}, {Threads: 6}, {Threads: 2, Memory: 1}}
	for _, config := range configs {
		for w := range wide.Widths {
			s, err := New(config)
			if err != nil {
				t.Fatal(err)
			}
			e, err := s.engines.enter(w)
			if err != nil {
				t.Fatal(err)
			}
			workers, budget := int64(cap(e.workers.idle)), s.engines.config.Memory
			if workers*e.WorkerBytes() > spareMemory+budget.Used() || e.charged > config.ThreadMemory() {
				t.Errorf("%+v: %d workers of %d bytes are charged %d", config, workers, e.WorkerBytes(), e.charged)
			}
			if config.Threads <= 6 && workers != int64(config.Threads) {
				t.Errorf("%+v: there are only %d workers", config, workers)
			}
			if err := s.Close(); err != nil || budget.Used() != 0 {
				t.Errorf("%+v: %d bytes stay in use, %v", config, budget.Used(), err)
			}
		}
	}
}

func TestMoreCallsThanWorkersTakeTurns(t *testing.T) {
	s, err := New(Config{Threads: 32, Memory: 1 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	b, rng := gametest.Unlur(t, 11, game.Standard), solvertest.Rand()
	var calls sync.WaitGroup
	for range 16 {
		p := gametest.Random(rng, b, 6)
		calls.Go(func() {
			want := solvertest.Minimax{}.Outcome(p)
			if r, err := s.Solve(t.Context(), p); err != nil || r.Winner != want {
				t.Errorf("%s: got %s, %v, want %s", p, r.Winner, err, want)
			}
		})
	}
	calls.Wait()
}
