package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"unlur/experiments/contracts"
	"unlur/solver/split"
	"unlur/tt"
)

const (
	// spareTasks wait in the queue beyond those that workers can take. The rest wait
	// in the coordinator, where they can still be reordered and dropped.
	spareTasks   = 64
	auditPeriod  = 500 * time.Millisecond
	claimTimeout = 2 * time.Second
)

// A coordinator keeps the queue in line with its list and its proofs. It trusts the server to keep
// nothing: after any failure it reads the answers again, and sends what is missing.
type coordinator struct {
	*queue
	Options
	list   *list // nil for a [Cluster], which leaves the answers of a batch alone
	proofs *proofs
	steps  steps
	sent   map[string]*sentTask // by subject
	window int                  // the most tasks to have in the queue

	streams
	claimed bool
	// refusals carries the reasons for which the server has refused workers' answers.
	refusals chan *nats.Msg
}

// A sentTask is a whole position with its ticket, or else a step.
type sentTask struct {
	ticket
	step   split.TaskID
	missed bool // the last audit did not find it in the queue
}

// newCoordinator returns a coordinator for the jobs of a batch, or with nil for a cluster. The caller must close its proofs.
func newCoordinator(ctx context.Context, q *queue, jobs []Job, opts Options) (c *coordinator, err error) {
	c = &coordinator{queue: q, Options: opts, sent: map[string]*sentTask{}, window: spareTasks, refusals: make(chan *nats.Msg, 1)}
	c.steps = steps{running: map[split.TaskID]*sentStep{}, trimmed: time.Now()}
	if c.proofs, err = newProofs(opts); err == nil && jobs != nil {
		c.list, err = newList(ctx, jobs, opts, c.proofs)
	}
	return c, err
}

// coordinate hands out the jobs' tasks until each position is proved or out of budget, and returns
// a row for each. It goes on from the answers in the queue, and leaves them there. local may be nil.
func coordinate(ctx context.Context, q *queue, jobs []Job, opts Options, local *worker) ([]contracts.Row, error) {
	c, err := newCoordinator(ctx, q, append([]Job{}, jobs...), opts)
	if err != nil {
		return nil, err
	}
	err = c.coordinate(ctx, local, nil)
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
		if err := c.firstCall(ctx, func() error { return c.discard(ctx, c.streamKinds()...) }); err != nil {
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

func (c *coordinator) streamKinds() []streamKind {
	if c.list == nil {
		return []streamKind{tasksStream, stepsStream, newsStream}
	}
	return allStreams
}

func (c *coordinator) createStreams(ctx context.Context) error {
	return insist(ctx, func() (err error) {
		if c.list != nil {
			c.streams, err = c.create(ctx, c.lease())
		} else if c.streams, err = c.createTasks(ctx, c.lease()); err == nil {
			_, _, err = c.createStepStreams(ctx)
		}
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

// serve reads the answers from the first, and sends tasks, until the batch is done or something fails.
func (c *coordinator) serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	reconnects := c.conn.Stats().Reconnects
	c.steps.reader = nil
	reader := &answerReader{} // A cluster reads no answers to whole positions.
	if c.list != nil {
		err := insist(ctx, func() (err error) {
			reader, err = readAnswers(ctx, c.answers, 1)
			return err
		})
		if err != nil {
			return err
		}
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
		steps := cmp.Or(c.steps.reader, noSteps)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-reader.failed:
			return err
		case err := <-steps.failed:
			return err
		case m := <-c.refusals:
			return runError{c.describe(refusal(fmt.Sprintf("%.200q", m.Data)))}
		case <-c.proofs.wake:
		case m := <-reader.messages:
			reader.took(m)
			if err := c.receive(m.Data()); err != nil {
				return runError{err}
			}
		case d := <-steps.deliveries:
			if err := c.receiveStep(d); err != nil {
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

// noSteps delivers nothing.
var noSteps = &stepReader{answerReader: &answerReader{}}

// receive takes in an answer. An error ends the run.
func (c *coordinator) receive(data []byte) error {
	a, err := decodeAnswer(data)
	if errors.Is(err, tt.ErrNewer) {
		return err
	}
	if err != nil {
		logf(c.Log, "ignored an answer: %v", err)
		return nil
	}
	if err := c.list.apply(a); err != nil {
		return err
	}
	// The worker removes the task itself, so it needs no withdrawing.
	subject := c.subject("task", a.id())
	if c.sent[subject] != nil && c.sent[subject].isStale() {
		delete(c.sent, subject)
	}
	return c.storeErr()
}

func (c *coordinator) storeErr() error {
	if c.Store == nil {
		return nil
	}
	return c.Store.Err()
}

// dispatch brings the queue up to date, and reports whether the batch is done.
func (c *coordinator) dispatch(ctx context.Context) (done bool, err error) {
	if c.list == nil {
		return false, c.dispatchSteps(ctx)
	}
	if err := c.dispatchWhole(ctx); err != nil {
		return false, err
	}
	if err := c.list.split(c.threads()); err != nil {
		return false, runError{err}
	}
	if err := c.dispatchSteps(ctx); err != nil {
		return false, err
	}
	// A proof that ends here wakes the loop, so that the next one starts.
	if err := c.list.split(0); err != nil {
		return false, runError{err}
	}
	if c.Progress != nil {
		c.Progress(len(c.list.items)-c.list.open, len(c.list.items))
	}
	return c.list.open == 0, nil
}

// dispatchWhole withdraws the tasks of whole positions that are no longer needed, and fills the queue with others.
func (c *coordinator) dispatchWhole(ctx context.Context) error {
	for subject, t := range c.sent {
		if t.item != nil && t.isStale() {
			delete(c.sent, subject)
			if err := c.withdraw(ctx, subject); err != nil {
				return err
			}
		}
	}
	for len(c.sent) < c.window {
		next, ok := c.list.next()
		if !ok {
			break
		}
		subject := c.subject("task", next.task().id())
		c.sent[subject] = &sentTask{ticket: next}
		if err := c.send(ctx, subject); err != nil {
			return err
		}
	}
	return nil
}

func (c *coordinator) send(ctx context.Context, subject string) error {
	var data []byte
	if t := c.sent[subject]; t.item != nil {
		data = t.task().message().encode()
	} else {
		data = stepTask{Format: stepFormat, Step: c.steps.running[t.step].message, News: c.steps.news}.encode()
	}
	return insist(ctx, func() error {
		_, err := c.js.Publish(ctx, subject, data)
		if isRefusal(err) && strings.Contains(refusalReason(err), "maximum messages per subject") {
			return nil // It is there already.
		}
		return err
	})
}

// withdraw removes a task from the queue, and stops the worker that has it.
func (c *coordinator) withdraw(ctx context.Context, subject string) error {
	err := insist(ctx, func() error { return c.tasks.Purge(ctx, jetstream.WithPurgeSubject(subject)) })
	if err != nil {
		return err
	}
	return c.conn.Publish(c.subject("cancel"), []byte(subject))
}
