package batch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"unlur/tt"
)

// A call to the server can fail in two ways. In an outage the server is gone, silent or
// not ready, and waiting helps. A refusal is its considered answer, such as a limit or a
// quota, and only its operator can help. Neither may pass without a message.

const (
	retryDelay = 250 * time.Millisecond
	// refusalsBelieved is how often in a row a call must be refused before that counts.
	// A server that is shutting down refuses a call or two as well.
	refusalsBelieved = 3
	// silencesBelieved is how often in a row a first call must time out before the server counts as the wrong one.
	// The client waits five seconds each time, and a sound server on a busy machine can take longer.
	silencesBelieved = 6
)

// Error codes of the server for which the client has no name.
const (
	codeClusterUnavailable jetstream.ErrorCode = 10008
	codeNotLeader          jetstream.ErrorCode = 10009
	codeNoStorage          jetstream.ErrorCode = 10047
	codeMaxBytesRequired   jetstream.ErrorCode = 10113
	codeStreamOffline      jetstream.ErrorCode = 10118
	codeConsumerOffline    jetstream.ErrorCode = 10119
	codeStreamTooLarge     jetstream.ErrorCode = 10122
)

// outageCodes are the errors of a server that is starting, has lost its state or is electing a leader.
var outageCodes = []jetstream.ErrorCode{
	codeClusterUnavailable, codeNotLeader, codeStreamOffline, codeConsumerOffline,
	jetstream.JSErrCodeJetStreamNotEnabled, jetstream.JSErrCodeStreamNotFound, jetstream.JSErrCodeConsumerNotFound,
}

// A fatal error is one that no retry can cure.
type fatal struct{ error }

func (f fatal) Unwrap() error { return f.error }

func hasCode(err error, codes ...jetstream.ErrorCode) bool {
	apiErr, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, apiErr.ErrorCode)
}

// isRefusal reports whether JetStream has answered a call with no.
func isRefusal(err error) bool {
	_, answered := errors.AsType[*jetstream.APIError](err)
	return answered && !hasCode(err, outageCodes...)
}

// insist makes a call, and repeats it while it is refused. A refusal that lasts is fatal.
func insist(ctx context.Context, call func() error) error {
	for refusals := 1; ; refusals++ {
		err := call()
		_, final := errors.AsType[fatal](err)
		if final || !isRefusal(err) {
			return err
		}
		if refusals == refusalsBelieved {
			return fatal{err}
		}
		pause(ctx)
	}
}

// isSilence reports whether a call has had no answer in time.
func isSilence(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrTimeout) || errors.Is(err, jetstream.ErrNoHeartbeat)
}

// firstCall makes a call whose failure ends the run, and so repeats it a few times while the server is silent.
func (q *queue) firstCall(ctx context.Context, call func() error) error {
	for silences := 1; ; silences++ {
		err := call()
		if !isSilence(err) || silences == silencesBelieved || ctx.Err() != nil || q.isFatal(err) {
			return err
		}
	}
}

// pause waits before a retry, unless ctx ends.
func pause(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(retryDelay):
	}
}

// isFatal reports whether waiting cannot cure a failed call.
func (q *queue) isFatal(err error) bool {
	_, marked := errors.AsType[fatal](err)
	return marked || errors.Is(err, tt.ErrNewer) || errors.Is(err, nats.ErrMaxPayload) || q.conn.IsClosed() || q.denial() != nil
}

// denial returns what the server has denied this connection, if anything.
// The call that was denied gets no answer, and sees only a timeout.
func (q *queue) denial() error {
	last := q.conn.LastError()
	if errors.Is(last, nats.ErrPermissionViolation) || errors.Is(last, nats.ErrMaxSubscriptionsExceeded) {
		return last
	}
	return nil
}

// describe names the likely cause of a failed call.
func (q *queue) describe(err error) error {
	last := q.conn.LastError()
	switch {
	case errors.Is(err, tt.ErrNewer):
	case isRefusal(err):
		err = refusal(refusalReason(err))
	case errors.Is(err, nats.ErrMaxPayload):
		err = refusal(fmt.Sprintf("a message is larger than its max_payload of %d bytes", q.conn.MaxPayload()))
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		err = errors.New("JetStream does not answer: the server needs the option --jetstream")
	case q.denial() != nil, last != nil && q.conn.IsClosed():
		err = last
	case q.conn.IsReconnecting():
		err = errConnectionLost
	case isSilence(err):
		err = errors.New("the server does not answer")
	}
	return fmt.Errorf("queue %s: %w", q.name, err)
}

var errConnectionLost = errors.New("the connection was lost")

func refusal(reason string) error {
	return fmt.Errorf("the server refuses the batch: %s. Have its limits raised or space freed, and then run the batch again", reason)
}

// refusalReason returns the server's own words.
func refusalReason(err error) string {
	if apiErr, ok := errors.AsType[*jetstream.APIError](err); ok {
		return apiErr.Description
	}
	return err.Error()
}

// reportOnce logs trouble, unless some was logged since the queue last worked.
// A coordinator and its own worker share the queue, and so the one message.
func (q *queue) reportOnce(log func(string), err error, meanwhile string) {
	if log != nil && q.troubled.CompareAndSwap(false, true) {
		logf(log, "%v; %s", err, meanwhile)
	}
}

// recovered notes that the queue works.
func (q *queue) recovered() { q.troubled.Store(false) }
