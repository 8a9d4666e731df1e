package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"

	"unlur/experiments/contracts"
	"unlur/solver/split"
)

const (
	// spareTasks wait in the queue beyond those that workers can take. The rest wait
	// in the coordinator, where they can still be reordered and dropped.
	spareTasks   = 64
	auditPeriod  = 500 * time.Millisecond
	claimTimeout = 2 * time.Second
)

// A coordinator keeps the queue in line with its list and its proofs. It trusts the server to keep
// nothing: after any failure it reads the answers that it lacks, and sends what is missing.
type coordinator struct {
	*queue
	Options
	list         *list // nil for a [Cluster]
	proofs       *proofs
	games        *games
	sent         map[split.TaskID]*sentTask
	window       int   // the most tasks to have in the queue
	threadCounts []int // of all workers, at the last audits

	streams
	read    cursor // the last answer that was taken in
	news    outgoingNews
	claimed bool
	// refusals carries the reasons for which the server has refused workers' answers.
	refusals chan *nats.Msg

	trimmed, reported time.Time
}

// newCoordinator returns a coordinator with no list. The caller must close its proofs.
func newCoordinator(q *queue, opts Options) (c *coordinator, err error) {
	c = &coordinator{
		queue: q, Options: opts, sent: map[split.TaskID]*sentTask{}, window: spareTasks,
		refusals: make(chan *nats.Msg, 1), trimmed: time.Now(),
		games: &games{waiting: map[split.TaskID][]*wantedGame{}},
	}
	c.proofs, err = newProofs(opts)
	return c, err
}

// coordinate hands out the jobs' tasks until each position is proved or out of budget, and returns
// a row for each. It goes on from the answers in the queue, and leaves them there. local may be nil.
func coordinate(ctx context.Context, q *queue, jobs []Job, opts Options, local *worker) ([]contracts.Row, error) {
	c, err := newCoordinator(q, opts)
	if err != nil {
		return nil, err
	}
	if c.list, err = newList(ctx, slices.Clone(jobs), opts, c.proofs); err == nil {
		err = c.coordinate(ctx, local, nil)
	}
	if err = cmp.Or(err, c.proofs.close()); err != nil {
		return nil, err
	}
	return c.list.rows(), nil
}

// coordinate serves the queue until the list is done, or for a cluster until use has returned.
func (c *coordinator) coordinate(ctx context.Context, local *worker, use func(context.Context) error) error {
	claim, err := c.claim(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = claim.Unsubscribe() }()
	c.claimed = true
	if err := c.start(ctx); err != nil {
		return err
	}
	refusals, err := c.conn.ChanSubscribe(c.subject("refused"), c.refusals)
	if err != nil {
		return c.describe(err)
	}
	defer func() { _ = refusals.Unsubscribe() }()

	group, ctx := errgroup.WithContext(ctx)
	working, stopWork := context.WithCancel(ctx)
	defer stopWork()
	if local != nil {
		local.besideCoordinator = true
		group.Go(func() error { return local.work(working, c.queue) })
	}
	if use == nil {
		group.Go(func() error {
			defer stopWork()
			return c.run(ctx)
		})
		return group.Wait()
	}
	group.Go(func() error {
		if err := c.run(working); working.Err() == nil {
			return err
		}
		return nil
	})
	err = use(ctx)
	stopWork()
	return cmp.Or(group.Wait(), err)
}

// start sets the queue up. A server that fails from the first without ever
// going away is the wrong one or wrongly set up, and is not waited for.
func (c *coordinator) start(ctx context.Context) error {
	if c.Fresh {
		if err := c.firstCall(ctx, func() error { return c.discardEarlierRun(ctx) }); err != nil {
			return c.describe(err)
		}
	}
	err := c.firstCall(ctx, func() error { return c.createStreams(ctx) })
	neverLost := c.conn.IsConnected() && c.conn.Stats().Reconnects == 0
	if err != nil && neverLost && ctx.Err() == nil {
		if c.conn.ConnectedClusterName() != "" && (isSilence(err) || hasCode(err, codeStreamOffline)) {
			const advice = "If a server with the only copy of a stream is lost, name another queue or start afresh"
			return fmt.Errorf("%w. %s", c.describe(err), advice)
		}
		return c.describe(err)
	}
	return c.awaitQueue(ctx, err)
}

func (c *coordinator) discardEarlierRun(ctx context.Context) error {
	if c.list == nil {
		return c.discardProofs(ctx)
	}
	return c.discard(ctx, allStreams...)
}

func (c *coordinator) createStreams(ctx context.Context) error {
	return insist(ctx, func() (err error) {
		c.streams, err = c.create(ctx, c.lease())
		return err
	})
}

// run serves the queue until the batch is done, and starts over after each outage.
func (c *coordinator) run(ctx context.Context) error {
	for {
		err := c.serve(ctx)
		if err == nil {
			return nil
		}
		if stop, ok := errors.AsType[runError](err); ok {
			return stop.error
		}
		if err := c.awaitQueue(ctx, err); err != nil {
			return err
		}
	}
}

// A runError ends the run for a reason other than a failed call to the server, such as two answers that disagree.
type runError struct{ error }

// claim makes sure that the queue has no other coordinator, which would withdraw this one's tasks.
func (c *coordinator) claim(ctx context.Context) (*nats.Subscription, error) {
	ctx, cancel := context.WithTimeout(ctx, claimTimeout)
	defer cancel()
	if _, err := c.conn.RequestWithContext(ctx, c.subject("coordinator"), nil); err == nil {
		return nil, fmt.Errorf("queue %s: another batch is running on it: give this one another name", c.name)
	}
	return c.conn.Subscribe(c.subject("coordinator"), func(m *nats.Msg) { _ = m.Respond(nil) })
}

// awaitQueue waits until the queue works again after a failed call, or returns why it never will.
func (c *coordinator) awaitQueue(ctx context.Context, err error) error {
	for err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if c.isFatal(err) {
			return c.describe(err)
		}
		c.reportOnce(c.Log, c.describe(err), "waiting for the queue")
		pause(ctx)
		err = c.createStreams(ctx)
	}
	return nil
}

// serve reads answers and sends tasks, until the batch is done or something fails.
func (c *coordinator) serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	reconnects := c.conn.Stats().Reconnects
	var reader *answerReader
	err := insist(ctx, func() (err error) {
		reader, err = c.startReading(ctx)
		return err
	})
	if err != nil {
		return err
	}
	audits := time.NewTimer(0)
	defer audits.Stop()
	for {
		// Tasks wait until the earlier answers are in, which may make them needless.
		if reader.caughtUp() {
			if done, err := c.dispatch(ctx); err != nil || done {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-reader.failed:
			return err
		case m := <-c.refusals:
			return runError{c.describe(refusal(fmt.Sprintf("%.200q", m.Data)))}
		case <-c.proofs.wake:
		case d := <-reader.deliveries:
			reader.took(d.message)
			if err := c.receive(d); err != nil {
				return runError{err}
			}
		case <-audits.C:
			if !c.conn.IsConnected() || c.conn.Stats().Reconnects != reconnects {
				return errConnectionLost
			}
			if err := insist(ctx, func() error { return c.audit(ctx, reader) }); err != nil {
				return err
			}
			c.recovered()
			// After a slow audit the next must not follow at once: answers need time to arrive between two.
			audits.Reset(auditPeriod)
		}
	}
}

// startReading goes on from the last answer that was taken in. The reader lasts until ctx ends.
func (c *coordinator) startReading(ctx context.Context) (*answerReader, error) {
	if c.list != nil && c.read == (cursor{}) {
		if err := c.readOldAnswers(ctx); err != nil {
			return nil, err
		}
	}
	c.read, c.news.open = c.read.in(c.answers), false
	return readAnswers(ctx, c.answers, c.read.Sequence+1, c.proofs.split)
}
