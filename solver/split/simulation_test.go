package split_test

import (
	"bytes"
	"cmp"
	"slices"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/cputime"
	"unlur/solver"
	"unlur/solver/proof"
	"unlur/solver/split"
)

// A simulation runs the real coordinator and real workers, one at a time, in virtual time.
//
// Each message takes a fixed delay, and a task is never cut short, even if it has become needless. In a benchmark,
// each call takes the processor time that it really took, and the coordinator does one thing at a time, except for
// checking parts. A test is the same in every run: its guide is seeded playouts, and only nodes take time.
type simulation struct {
	testing.TB
	coordinator *split.Coordinator
	workers     []*simulatedWorker
	news        [][]byte
	delay       time.Duration
	realistic   bool

	now, coordinating, working time.Duration
	tasks                      int
	task, message              []byte // the latest task, and its answer
	// observe, if not nil, is called after each answer.
	observe func()
}

type simulatedWorker struct {
	*solver.Solver
	read   int // of the news
	answer *split.Answer
	due    time.Duration
}

var withoutModel = []solver.Technique{"model"}

func newSimulation(t testing.TB, config split.Config, workers int, memory int64) *simulation {
	t.Helper()
	config.Memory = memory
	worker := solver.Config{Threads: 1, Memory: memory}
	_, realistic := t.(*testing.B)
	if !realistic {
		config, worker.Disable = config.WithoutModel(), withoutModel
	}
	c, err := split.New(config)
	must(t, err)
	s := &simulation{TB: t, coordinator: c, delay: 500 * time.Microsecond, realistic: realistic}
	for range workers {
		w, err := solver.New(worker)
		must(t, err)
		s.workers = append(s.workers, &simulatedWorker{Solver: w})
	}
	return s
}

func (s *simulation) close() {
	must(s, s.coordinator.Close())
	for _, w := range s.workers {
		must(s, w.Close())
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func timed(f func()) time.Duration {
	before := cputime.Used()
	f()
	return cputime.Used() - before
}

func (s *simulation) coordinate(f func()) {
	if took := timed(f); s.realistic {
		s.now, s.coordinating = s.now+took, s.coordinating+took
	}
}

// prove runs a proof to its end, or until the given number of further tasks has been handed out.
func (s *simulation) prove(position game.Position, limits split.Limits, tasks int) *split.Proof {
	return s.proveAll([]game.Position{position}, limits, tasks)[0]
}

// proveAll is prove for several positions, side by side.
func (s *simulation) proveAll(positions []game.Position, limits split.Limits, tasks int) (proofs []*split.Proof) {
	for _, position := range positions {
		p, err := s.coordinator.Start(position, limits)
		must(s, err)
		proofs = append(proofs, p)
	}
	isOpen := func(p *split.Proof) bool {
		_, done := p.Result()
		return !done
	}
	for last := s.tasks + tasks; s.tasks < last; s.receive() {
		if s.employ(); !slices.ContainsFunc(proofs, isOpen) {
			break
		}
	}
	return proofs
}

// employ gives tasks to the idle workers, the latest to have answered first.
func (s *simulation) employ() {
	for _, w := range s.workers {
		if w.answer != nil {
			continue
		}
		var task split.Task
		var found bool
		var err error
		s.coordinate(func() {
			task, found, err = s.coordinator.Next(len(s.workers))
			s.news = append(s.news, s.coordinator.News(1<<20)...)
			s.coordinator.Needless()
		})
		if must(s, err); !found {
			return
		}
		s.work(w, task)
	}
}

func (s *simulation) work(w *simulatedWorker, task split.Task) {
	var err error
	s.task = task.Message
	took := timed(func() { s.message, err = w.Step(s.Context(), task.Message, s.news[w.read:]) })
	must(s, err)
	checking := timed(func() { w.answer, err = s.coordinator.Check(s.Context(), s.message) })
	must(s, err)
	if !s.realistic {
		took, checking = time.Duration(w.answer.Nodes())*100*time.Microsecond, 0
	}
	w.read, w.due = len(s.news), s.now+took+checking+2*s.delay
	s.tasks, s.working = s.tasks+1, s.working+took
}

// receive waits for the next answer.
func (s *simulation) receive() {
	busy := slices.DeleteFunc(slices.Clone(s.workers), func(w *simulatedWorker) bool { return w.answer == nil })
	if len(busy) == 0 {
		s.Fatal("the proof is open, and no worker has a task")
	}
	w := slices.MinFunc(busy, func(a, b *simulatedWorker) int { return cmp.Compare(a.due, b.due) })
	s.now = max(s.now, w.due)
	s.coordinate(func() { must(s, s.coordinator.Accept(w.answer)) })
	w.answer = nil
	others := slices.DeleteFunc(s.workers, func(other *simulatedWorker) bool { return other == w })
	s.workers = slices.Insert(others, 0, w)
	if s.observe != nil {
		s.observe()
	}
}

// certificate returns the certificate of a finished proof, which the checker has accepted.
func (s *simulation) certificate(position game.Position, p *split.Proof) ([]byte, proof.Report) {
	r, _ := p.Result()
	var file bytes.Buffer
	must(s, s.coordinator.WriteCertificate(s.Context(), &file, proof.Claim{Start: position, Winner: r.Winner}, p))
	report, err := proof.Verify(s.Context(), bytes.NewReader(file.Bytes()))
	if err != nil {
		s.Fatalf("%s: %v", position, err)
	}
	return file.Bytes(), report
}
