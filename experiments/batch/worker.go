package batch

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"unlur/solver/split"
)

// orphanWait is how long a worker keeps an answer that has no stream to go to. Either the batch
// is over, or the server has lost its disk and the coordinator is about to make the stream again.
const orphanWait = 10 * time.Second

// A worker is a [Worker] at work.
type worker struct {
	Worker
	step func(ctx context.Context, task []byte, news [][]byte) ([]byte, error)
	// besideCoordinator is true for the worker of [Run], which ends with its batch.
	besideCoordinator bool
	orphanWait        time.Duration

	queue    *queue
	feed     *feed
	mu       sync.Mutex
	running  map[*attempt]bool
	lastBusy time.Time
	answered int
}

func newWorker(w Worker) *worker {
	w.Slots = max(w.Slots, 1)
	return &worker{Worker: w, step: w.Solver.Step, orphanWait: orphanWait}
}

// count adds to the tasks that were answered, and reports the sum.
func (w *worker) count(tasks int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.answered += tasks
	if w.Progress != nil {
		w.Progress(w.answered)
	}
}

// An attempt is a task in progress.
type attempt struct {
	subject string
	cancel  context.CancelFunc
}

// work takes tasks until ctx ends, and then gives back those that it has not
// finished. It outlives its server's restarts, and waits for a batch if there is none.
func (w *worker) work(ctx context.Context, q *queue) error {
	w.queue, w.feed = q, &feed{queue: q, log: w.Log}
	defer w.feed.close()
	w.running = map[*attempt]bool{}
	w.lastBusy = time.Now()
	w.count(0)
	if !w.besideCoordinator { // A coordinator has made this test.
		err := q.firstCall(ctx, func() error {
			_, err := q.js.AccountInfo(ctx)
			return err
		})
		if err != nil && ctx.Err() == nil {
			return q.describe(err)
		}
	}
	cancels, err := q.conn.Subscribe(q.subject("cancel"), func(m *nats.Msg) { w.cancel(string(m.Data)) })
	if err != nil {
		return q.describe(err)
	}
	defer func() { _ = cancels.Unsubscribe() }()

	attempts, working := errgroup.WithContext(ctx)
	attempts.Go(func() error { return w.takeTasks(working, attempts) })
	err = attempts.Wait()
	_ = q.conn.FlushTimeout(time.Second) // If the acknowledgements are lost, the leases run out.
	return err
}

// takeTasks starts an attempt whenever a slot is free, until ctx ends or the worker has been idle too long.
func (w *worker) takeTasks(ctx context.Context, attempts *errgroup.Group) error {
	slots := make(chan struct{}, w.Slots)
	source := &taskSource{queue: w.queue, log: w.Log}
	for ctx.Err() == nil && !w.idle() {
		slots <- struct{}{}
		m, err := source.next(ctx)
		if err != nil {
			return err
		}
		if m == nil {
			<-slots
			continue
		}
		attemptCtx, end := w.begin(ctx, m.Subject())
		lease := source.lease()
		attempts.Go(func() error {
			defer func() { <-slots }()
			defer end()
			return w.attempt(attemptCtx, m, lease)
		})
	}
	return nil
}

// begin registers an attempt, whose context ends if the coordinator withdraws its task.
func (w *worker) begin(ctx context.Context, subject string) (_ context.Context, end func()) {
	ctx, cancel := context.WithCancel(ctx)
	a := &attempt{subject, cancel}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running[a] = true
	return ctx, func() {
		cancel()
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.running, a)
		w.lastBusy = time.Now()
	}
}

func (w *worker) cancel(subject string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for a := range w.running {
		if a.subject == subject {
			a.cancel()
		}
	}
}

func (w *worker) idle() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.Idle > 0 && len(w.running) == 0 && time.Since(w.lastBusy) >= w.Idle
}

// attempt answers one task. The task leaves the queue only after its answer is
// in, so a failed acknowledgement costs a repeat and never a result.
func (w *worker) attempt(ctx context.Context, m jetstream.Msg, lease time.Duration) error {
	task, ok, err := decodeEnvelope(m.Data())
	if err != nil {
		_ = m.Nak()
		return err
	}
	if !ok {
		_ = m.Term() // If the coordinator wants it, it sends it again.
		return nil
	}
	stopRenewing := renew(m, lease)
	answered, err := w.answer(ctx, split.TaskID(strings.TrimPrefix(m.Subject(), w.queue.subject("task", ""))), task)
	stopRenewing()
	if !answered {
		_ = m.Nak()
		return err
	}
	_ = m.Ack()
	w.count(1)
	return nil
}

// answer works on a task, and reports whether the queue has taken its answer. An error ends the worker.
func (w *worker) answer(ctx context.Context, id split.TaskID, task envelope) (bool, error) {
	var answer []byte
	var err error
	switch {
	case isGame(id):
		answer, err = w.play(ctx, task.Game)
	case id.IsRoot():
		answer, err = w.step(ctx, task.Step, nil)
	default:
		answer, err = w.step(ctx, task.Step, w.feed.take(ctx, task.News))
	}
	if answer == nil {
		return false, err
	}
	for _, piece := range w.queue.piecesOf(answer, id, w.Name) {
		if taken, err := w.publish(ctx, piece); !taken {
			return false, err
		}
	}
	return true, nil
}

// renew keeps a task's lease until stop is called.
func renew(m jetstream.Msg, lease time.Duration) (stop func()) {
	done := make(chan struct{})
	var renewing sync.WaitGroup
	renewing.Go(func() {
		tick := time.Tick(lease / 4)
		for {
			select {
			case <-done:
				return
			case <-tick:
				_ = m.InProgress()
			}
		}
	})
	return func() {
		close(done)
		renewing.Wait()
	}
}

// publish reports whether the queue has taken an answer. It keeps the answer through an outage of
// any length, and through a refusal, until ctx ends. An error ends the worker.
func (w *worker) publish(ctx context.Context, m *nats.Msg) (bool, error) {
	q := w.queue
	orphanedSince := time.Now()
	for {
		err := insist(ctx, func() error {
			ctx, cancel := parting(ctx) // A finished answer is worth one try even after Ctrl-C.
			defer cancel()
			_, err := q.js.PublishMsg(ctx, m)
			return err
		})
		// A stream also gives no response while it has no leader.
		orphaned := errors.Is(err, jetstream.ErrNoStreamResponse) && q.lacks(ctx, answersStream)
		if !orphaned {
			orphanedSince = time.Now()
		}
		switch {
		case err == nil:
			q.recovered()
			return true, nil
		case ctx.Err() != nil:
			return false, nil
		case isRefusal(err) && !w.besideCoordinator:
			// The coordinator would wait for the answer, and never learn why it does not come.
			_ = q.conn.Publish(q.subject("refused"), []byte(refusalReason(err)))
		case q.isFatal(err):
			return false, q.describe(err)
		case orphaned && time.Since(orphanedSince) > w.orphanWait:
			logf(w.Log, "queue %s: an answer was dropped, since its batch is gone", q.name)
			return false, nil
		}
		if !orphaned {
			q.reportOnce(w.Log, q.describe(err), "keeping the answers until the server takes them")
		}
		pause(ctx)
	}
}
