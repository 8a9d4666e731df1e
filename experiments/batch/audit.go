package batch

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"unlur/solver/split"
)

const (
	// After trimPeriod the answers that are safe on the coordinator's disk leave the server.
	trimPeriod   = 30 * time.Second
	statusPeriod = 2 * time.Second
	// The count of threads is the largest of this many audits, since a thread between two tasks is not seen.
	auditsRemembered = 4
)

// threads returns the number of threads of all workers, and at least 1.
func (c *coordinator) threads() int {
	threads := 1
	if c.Worker != nil {
		threads = max(threads, c.Worker.Slots)
	}
	return slices.Max(append([]int{threads}, c.threadCounts...))
}

// audit checks that the reader is still there, compares the queue with the tasks
// that should be in it, and sizes the window to the workers.
func (c *coordinator) audit(ctx context.Context, reader *answerReader) error {
	if _, err := reader.consumer.Info(ctx); err != nil || !reader.caughtUp() {
		return err
	}
	info, err := c.tasks.Info(ctx, jetstream.WithSubjectFilter(c.subject("task", "*")))
	if err != nil {
		return err
	}
	if err := c.reconcile(ctx, info.State.Subjects); err != nil {
		return err
	}
	workers, err := c.workers.Info(ctx)
	if err != nil {
		return err
	}
	slots := workers.NumAckPending + workers.NumWaiting // busy and idle
	c.window = spareTasks + 2*slots
	c.threadCounts = append(c.threadCounts[max(0, len(c.threadCounts)+1-auditsRemembered):], slots)
	if c.Status != nil && c.news.open && time.Since(c.reported) >= statusPeriod {
		c.reported = time.Now()
		c.Status(Status{c.proofs.progress(), slices.Max(c.threadCounts)})
	}
	if err := c.trim(ctx); err != nil {
		return err
	}

	// A server that was killed can keep a task, count it as done, and never deliver
	// it again. Once removed, it is missing, and is sent anew.
	lastDone := workers.AckFloor.Stream
	if info.State.Msgs > 0 && info.State.FirstSeq <= lastDone {
		return c.tasks.Purge(ctx, jetstream.WithPurgeSequence(lastDone+1))
	}
	return nil
}

// reconcile withdraws the queued tasks that this coordinator did not send, and sends again those that are lost.
func (c *coordinator) reconcile(ctx context.Context, queued map[string]uint64) error {
	for subject := range queued {
		if c.sent[split.TaskID(strings.TrimPrefix(subject, c.taskSubject("")))] != nil {
			continue
		}
		if err := c.withdraw(ctx, subject); err != nil {
			return err
		}
	}
	// A task that was just done is missing too, until its answer is read.
	// So it counts as lost only at the second audit.
	for id, t := range c.sent {
		switch {
		case queued[c.taskSubject(id)] > 0:
			t.missed = false
		case !t.missed:
			t.missed = true
		default:
			t.missed = false
			if err := c.send(ctx, id); err != nil {
				return err
			}
		}
	}
	return nil
}

// trim removes the answers that are safe on disk. Those to root steps stay, since the store does not keep
// the time that an unsolved position has outlasted.
func (c *coordinator) trim(ctx context.Context) error {
	if c.Store == nil || c.read.Sequence == 0 || time.Since(c.trimmed) < trimPeriod {
		return nil
	}
	c.trimmed = time.Now()
	if err := c.proofs.sync(); err != nil {
		return runError{err}
	}
	steps := jetstream.WithPurgeSubject(c.subject("step"))
	return c.answers.Purge(ctx, steps, jetstream.WithPurgeSequence(c.read.Sequence+1))
}
