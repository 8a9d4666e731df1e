package batch

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nats-io/nats.go/jetstream"

	"unlur/solver/split"
	"unlur/tt"
)

// mostRejections is how often the answer to one task may be rejected before the run ends.
const mostRejections = 3

// A sentTask should be in the queue.
type sentTask struct {
	message    []byte // of package split, or else
	game       []byte // the setup of a game
	round      *round // of a root step, and otherwise nil
	rejections int
	missed     bool // the last audit did not find it in the queue
}

// outgoingNews is the state of the stream of news, which is made when a proof first needs it.
type outgoingNews struct {
	open   bool   // false again after each failure
	last   cursor // that were published
	unsent [][]byte
}

// A cursor is a place in a stream, which is known by the time at which it was made.
type cursor struct {
	Stream   int64  `json:"stream"`
	Sequence uint64 `json:"sequence"`
}

// in returns the cursor if it belongs to the stream, and otherwise the stream's start.
func (c cursor) in(s jetstream.Stream) cursor {
	info := s.CachedInfo()
	if made := info.Created.UnixNano(); made != c.Stream || info.State.LastSeq < c.Sequence {
		return cursor{Stream: made}
	}
	return c
}

// dispatch brings the queue up to date, and reports whether the batch is done.
func (c *coordinator) dispatch(ctx context.Context) (done bool, err error) {
	// All is noted before anything is sent, so that after a failure the audit puts the queue right.
	var o orders
	if c.list != nil {
		c.orderRounds(&o)
		if err := c.list.split(c.threads()); err != nil {
			return false, runError{err}
		}
	}
	if err := c.proofs.order(&o, c.sent, c.threads(), c.messageSize()); err != nil {
		return false, runError{err}
	}
	c.games.order(&o, c.sent, c.window)
	if err := c.carryOut(ctx, o); err != nil || c.list == nil {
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

// orders are the changes that the queue needs, in this order.
type orders struct {
	needless []split.TaskID
	news     [][]byte
	tasks    []split.TaskID
}

// orderRounds drops the root steps that are no longer needed, and fills the window with others.
func (c *coordinator) orderRounds(o *orders) {
	for id, t := range c.sent {
		if t.round != nil && t.round.isStale() {
			delete(c.sent, id)
			o.needless = append(o.needless, id)
		}
	}
	for len(c.sent) < c.window {
		next, ok := c.list.next()
		if !ok {
			break
		}
		task := next.task()
		c.sent[task.ID], o.tasks = &sentTask{message: task.Message, round: &next}, append(o.tasks, task.ID)
	}
}

func (c *coordinator) carryOut(ctx context.Context, o orders) error {
	c.news.unsent = append(c.news.unsent, o.news...)
	for _, id := range o.needless {
		if err := c.withdraw(ctx, c.taskSubject(id)); err != nil {
			return err
		}
	}
	if err := insist(ctx, func() error { return c.publishNews(ctx) }); err != nil {
		return err
	}
	for _, id := range o.tasks {
		if err := c.send(ctx, id); err != nil {
			return err
		}
	}
	return nil
}

// publishNews sends the news that wait, as long as any proof is open.
func (c *coordinator) publishNews(ctx context.Context) error {
	n := &c.news
	if !c.proofs.anyOpen() {
		return nil
	}
	if !n.open {
		stream, err := c.createBounded(ctx, newsStream, mostNewsBytes, c.subject("news"))
		if err == nil && n.last == (cursor{}) { // Those of an earlier run would be of no use.
			err = stream.Purge(ctx)
		}
		if err != nil {
			return err
		}
		n.open, n.last = true, n.last.in(stream)
	}
	for ; len(n.unsent) > 0; n.unsent = n.unsent[1:] {
		ack, err := c.js.Publish(ctx, c.subject("news"), n.unsent[0])
		if err != nil {
			return err
		}
		n.last.Sequence = ack.Sequence
	}
	return nil
}

func (c *coordinator) taskSubject(id split.TaskID) string { return c.subject("task", string(id)) }

func (c *coordinator) send(ctx context.Context, id split.TaskID) error {
	data := envelope{Format: format, Step: c.sent[id].message, Game: c.sent[id].game, News: c.news.last}.encode()
	return insist(ctx, func() error {
		_, err := c.js.Publish(ctx, c.taskSubject(id), data)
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

// receive takes in a piece of an answer. An error ends the run.
func (c *coordinator) receive(d *delivery) (err error) {
	c.read.Sequence = d.sequence
	switch {
	case errors.Is(d.err, tt.ErrNewer):
		return d.err
	case d.err != nil:
		return c.reject(d)
	case d.game != nil:
		if d.err = c.games.accept(d.task, d.game); d.err != nil {
			return c.reject(d)
		}
		delete(c.sent, d.task)
		return nil
	case d.answer == nil: // More pieces are to come.
		return nil
	}
	delete(c.sent, d.answer.Task()) // The worker removes the task itself.
	if root, isRoot := d.answer.Root(); !isRoot {
		if err := c.proofs.accept(d.answer); err != nil {
			return fmt.Errorf("the answer of worker %.80q: %w", d.worker, err)
		}
	} else if c.list != nil {
		err = c.list.apply(root, d.worker)
	}
	if err == nil && c.Store != nil {
		return c.Store.Err()
	}
	return err
}

// reject ignores an answer. The audit then misses its task, and sends it again.
func (c *coordinator) reject(d *delivery) error {
	if t := c.sent[d.task]; t != nil {
		if t.rejections++; t.rejections == mostRejections {
			return fmt.Errorf("%d answers to one task were rejected, the last from worker %.80q: %w",
				mostRejections, d.worker, d.err)
		}
	}
	logf(c.Log, "ignored an answer of worker %.80q: %v", d.worker, d.err)
	return nil
}
