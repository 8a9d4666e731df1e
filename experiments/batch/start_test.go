package batch

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// silencesBelieved is how often a first call must time out before the server counts as the wrong one.
const silencesBelieved = int32(startWait / answerWait)

// A slowStarter lets some calls of each kind that starts a run time out.
type slowStarter struct {
	jetstream.JetStream
	deletions, creations, enquiries atomic.Int32 // that are still to time out
}

func (s *slowStarter) DeleteStream(ctx context.Context, name string) error {
	if s.deletions.Add(-1) >= 0 {
		return context.DeadlineExceeded
	}
	return s.JetStream.DeleteStream(ctx, name)
}

func (s *slowStarter) CreateStream(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	if s.creations.Add(-1) >= 0 {
		return nil, context.DeadlineExceeded
	}
	return s.JetStream.CreateStream(ctx, config)
}

func (s *slowStarter) AccountInfo(ctx context.Context) (*jetstream.AccountInfo, error) {
	if s.enquiries.Add(-1) >= 0 {
		return nil, context.DeadlineExceeded
	}
	return s.JetStream.AccountInfo(ctx)
}

func TestASlowStartIsWaitedForAndASilentOneNamed(t *testing.T) {
	t.Parallel()
	address, jobs := serve(t, "jetstream {}"), mustJobs(t, side3)
	silentFor := func(calls int32) *queue {
		q := mustConnect(t, address)
		slow := &slowStarter{JetStream: q.js}
		slow.deletions.Store(calls)
		slow.creations.Store(calls)
		slow.enquiries.Store(calls)
		q.js = slow
		return q
	}

	_, unmade := coordinate(t.Context(), silentFor(silencesBelieved), jobs, Options{}, nil)
	for _, err := range []error{unmade, newTestWorker(t).work(t.Context(), silentFor(silencesBelieved))} {
		if err == nil || !strings.Contains(err.Error(), "the server does not answer") {
			t.Errorf("from a silent server: got %v", err)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	worked, q := make(chan error), silentFor(silencesBelieved-1)
	go func() {
		err := newTestWorker(t).work(ctx, q)
		cancel()
		worked <- err
	}()
	rows, err := coordinate(ctx, silentFor(silencesBelieved-1), jobs, Options{Fresh: true}, nil)
	cancel()
	if err = errors.Join(err, <-worked); err != nil || len(rows) != jobs[0].Positions {
		t.Errorf("from a slow server: got %d rows, %v", len(rows), err)
	}
}

func TestAServerThatGreetsLateIsWaitedFor(t *testing.T) {
	t.Parallel()
	address, logged := serve(t, "jetstream {}"), newLines()
	var calls atomic.Int32
	front := listen(t, func(client net.Conn) {
		if calls.Add(1) == 1 {
			_, _ = io.Copy(io.Discard, client)
			return
		}
		relay(client, address, func(back io.Writer) io.Writer { return back })
	})
	late := Server{URL: front, Queue: DefaultQueue, Options: []nats.Option{nats.Timeout(time.Second)}}
	q, err := connect(t.Context(), late, logged.log)
	if err != nil {
		t.Fatal(err)
	}
	q.close()
	if len(logged) != 1 || !strings.Contains(<-logged, "trying for 30s") {
		t.Error("the wait was not told once")
	}
}

func TestAStartWaitsOnlyForWhatMayPass(t *testing.T) {
	t.Parallel()
	noLeader := &jetstream.APIError{ErrorCode: codeClusterUnavailable}
	for failure, want := range map[error]int{nats.ErrNoServers: 2, noLeader: 2, nats.ErrAuthorization: 1} {
		calls := 0
		_ = patiently(t.Context(), func() error {
			if calls++; calls == 1 {
				return failure
			}
			return nil
		})
		if calls != want {
			t.Errorf("%v: %d calls, want %d", failure, calls, want)
		}
	}
}
