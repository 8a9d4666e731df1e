// Package batch solves long lists of positions, or one hard position, on one machine
// or many, through a NATS JetStream queue that survives the loss of any process.
//
// [ReadJobs] reads a job file, and [Run] coordinates its jobs. [WithCluster] coordinates single proofs and games.
// [Work] lends another machine's solver to either. How positions are divided into tasks is not part of the API.
package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver"
	"unlur/solver/estimate"
	"unlur/solver/split"
	"unlur/tt"
)

const (
	// DefaultQueue is the name of a queue that was given none.
	DefaultQueue = "default"
	// DefaultLease is how long a silent worker keeps a task, unless [Options] say otherwise.
	DefaultLease = 10 * time.Second
)

// A Server names a queue on a NATS server with JetStream.
type Server struct {
	// URL is the server's address, or several with commas.
	URL string
	// Queue keeps the batches on one server apart.
	Queue string
	// Options are passed to [nats.Connect], for credentials and TLS.
	Options []nats.Option
}

var queueName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

// Check returns an error if the queue's name could not be part of a NATS subject.
func (s Server) Check() error {
	if !queueName.MatchString(s.Queue) {
		return fmt.Errorf("the queue's name %.80q is not 1 to 64 letters, digits, - and _", s.Queue)
	}
	return nil
}

// Options set up [Run] and [WithCluster].
type Options struct {
	// Server holds the queue. If it is nil, the queue runs inside this process.
	Server *Server
	// Dir keeps the state of a queue inside this process. If it is empty, memory does.
	Dir string
	// Worker, if not nil, works for as long as the run lasts. A run with no Server needs one.
	Worker *Worker
	// Store, if not nil, answers what it can and keeps every result.
	Store *tt.Store
	// Lease is how long a silent worker keeps a task. Zero means [DefaultLease].
	Lease time.Duration
	// Fresh discards the tasks and answers that an earlier run left in the queue.
	Fresh bool
	// Earlier, if not nil, returns what an earlier [Run] has found of a position, which is not done again.
	Earlier func(game.Position) (Finding, bool)
	// Found, if not nil, is told at once of all that [Run] finds beyond that. An error ends the run.
	Found func(game.Position, Finding) error
	// Progress, if not nil, is told how many of the jobs' positions are finished.
	Progress func(done, total int)
	// Log, if not nil, is told of trouble that the run outlives.
	Log func(string)
	// Memory is the size of the table in which the coordinator splits positions. Zero means [solver.DefaultMemory].
	Memory int64
	// Parts, if not empty, is the folder for the parts of a certificate: see [split.Config].
	// With a Store it must last as long as that.
	Parts string
	// Status, if not nil, is called every few seconds while positions are split.
	Status func(Status)
}

// A Finding is the winner of a position, or else the effort that it has outlasted.
type Finding struct {
	Winner game.Outcome
	// Move wins or holds the draw, or is [game.NoCell].
	Move game.Cell
	// Basis is that of the winner.
	Basis basis.Basis
	// Nodes is the cost of all attempts.
	Nodes uint64
	// Budget and Split are those of a [Job] that has left the winner unknown, or of one of its rounds.
	Budget time.Duration
	Split  int
}

// Status is the state of the proofs that are split.
type Status struct {
	split.Progress
	// Threads counts those of all workers.
	Threads int
}

// A Worker lends a solver to a queue.
type Worker struct {
	// Name identifies the worker in its answers.
	Name string
	// Solver should have no timeout, since each task brings its own budget.
	Solver *solver.Solver
	// Models are the networks that games may name, beside the built-in ones.
	Models []*estimate.Model
	// Slots is the number of tasks that the worker takes at once. Zero means one.
	Slots int
	// Idle, if not zero, ends [Work] after that long without a task.
	Idle time.Duration
	// Progress, if not nil, is told how many tasks the worker has answered, starting with 0 when it joins.
	Progress func(answered int)
	// Log, if not nil, is told of trouble that the worker outlives.
	Log func(string)
}

// Run works on the jobs until each position is proved or out of budget, and then
// passes save a row for each, in the jobs' order.
//
// The answers stay in the queue until save has succeeded, so a run that was cut short goes
// on where it stopped. Two answers that disagree give an error that wraps [tt.ErrConflict].
func Run(ctx context.Context, jobs []Job, opts Options, save func([]contracts.Row) error) error {
	if err := opts.check(jobs); err != nil {
		return err
	}
	q, err := opts.openQueue(ctx)
	if err != nil {
		return err
	}
	defer q.close()

	rows, err := coordinate(ctx, q, jobs, opts, opts.localWorker())
	if err != nil {
		return err
	}
	if err := save(rows); err != nil {
		return err
	}
	if err := q.discard(ctx, allStreams...); err != nil {
		logf(opts.Log, "the table is complete, but its answers stay on the server: %v", q.describe(err))
	}
	return nil
}

// Work solves the tasks of one batch after another until ctx ends, and then gives back those
// that it has not finished. It outlives its server's restarts, and waits for a batch if there is none.
func Work(ctx context.Context, server Server, w Worker) error {
	if err := w.check(); err != nil {
		return err
	}
	q, err := connect(ctx, server, w.Log)
	if errors.Is(err, context.Canceled) { // That is a worker's normal end.
		return nil
	}
	if err != nil {
		return err
	}
	defer q.close()
	return newWorker(w).work(ctx, q)
}

func (o Options) check(jobs []Job) error {
	for i, job := range jobs {
		if job.Board == nil || job.Budget <= 0 {
			return fmt.Errorf("job %d needs a board and a budget", i+1)
		}
		if earlier := slices.IndexFunc(jobs[:i], job.overlaps); earlier >= 0 {
			return fmt.Errorf("job %d repeats positions of job %d", i+1, earlier+1)
		}
	}
	switch {
	case o.Lease < 0:
		return fmt.Errorf("the lease %s is negative", o.Lease)
	case o.Worker != nil:
		return o.Worker.check()
	case o.Server == nil:
		return errors.New("a batch needs a worker of its own, or a server where others can join")
	}
	return nil
}

func (o Options) openQueue(ctx context.Context) (*queue, error) {
	if o.Server == nil {
		return embed(ctx, o.Dir)
	}
	return connect(ctx, *o.Server, o.Log)
}

func (o Options) localWorker() *worker {
	if o.Worker == nil {
		return nil
	}
	local := newWorker(*o.Worker)
	local.Idle = 0
	return local
}

func (o Options) lease() time.Duration { return cmp.Or(o.Lease, DefaultLease) }

func (w Worker) check() error {
	if w.Solver == nil {
		return errors.New("a worker needs a solver")
	}
	return nil
}

func logf(log func(string), format string, args ...any) {
	if log != nil {
		log(fmt.Sprintf(format, args...))
	}
}
