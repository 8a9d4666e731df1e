package batch

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// fetchWait bounds a request for a task, since a server that restarts forgets it.
const fetchWait = 2 * time.Second

// A taskSource fetches tasks from a consumer that comes and goes with each batch.
type taskSource struct {
	queue    *queue
	log      func(string)
	consumer jetstream.Consumer // nil until it is looked up
	reported bool               // trouble has been reported, and has not passed yet
}

// lease returns the lease of the task that was fetched last.
func (s *taskSource) lease() time.Duration { return s.consumer.CachedInfo().Config.AckWait }

// next returns a task, or nil after a short wait. An error is beyond retrying.
func (s *taskSource) next(ctx context.Context) (jetstream.Msg, error) {
	if s.consumer == nil {
		err := insist(ctx, func() error { return s.lookUp(ctx) })
		if err != nil {
			return nil, s.waitAfter(ctx, err)
		}
		s.serverAnswered()
	}
	fetching, cancel := context.WithTimeout(ctx, fetchWait)
	defer cancel()
	m, err := s.consumer.Next(jetstream.FetchContext(fetching))
	if err == nil {
		return m, nil
	}
	// There may be no task, or no consumer, or no server. The next look-up tells which.
	s.consumer = nil
	if ctx.Err() == nil && s.queue.isFatal(err) {
		return nil, s.queue.describe(err)
	}
	if strings.Contains(err.Error(), "Exceeded Max") { // a limit on requests, for which the client has no error value
		s.queue.reportOnce(s.log, s.queue.describe(err), "waiting for the queue")
	}
	if !errors.Is(err, nats.ErrTimeout) {
		pause(ctx)
	}
	return nil, nil
}

func (s *taskSource) lookUp(ctx context.Context) error {
	tasks, err := s.queue.openStream(ctx, s.queue.stream(tasksStream))
	if err != nil {
		return err
	}
	if found := formatOf(tasks); found < format {
		return fmt.Errorf("it has format %d, which a coordinator of this version must first upgrade", found)
	}
	consumer, err := tasks.Consumer(ctx, workersName)
	if err != nil {
		return err
	}
	s.consumer = consumer
	return nil
}

// waitAfter pauses after a failed look-up, or returns why waiting is useless.
func (s *taskSource) waitAfter(ctx context.Context, err error) error {
	q := s.queue
	switch {
	case ctx.Err() != nil:
		return nil
	case q.isFatal(err):
		return q.describe(err)
	case errors.Is(err, jetstream.ErrStreamNotFound), errors.Is(err, jetstream.ErrConsumerNotFound):
		s.serverAnswered() // There is no batch at present.
	default:
		s.reported = true
		q.reportOnce(s.log, q.describe(err), "waiting for the queue")
	}
	pause(ctx)
	return nil
}

// serverAnswered ends an outage that this source saw. It says nothing about answers that are being refused.
func (s *taskSource) serverAnswered() {
	if s.reported {
		s.reported = false
		s.queue.recovered()
	}
}
