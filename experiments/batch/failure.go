package batch

import (
	"context"
	"errors"
	"fmt"
	"net"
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
	// refusalsInARow is how often in a row a call must be refused before that counts.
	// A server that is shutting down refuses a call or two as well.
	refusalsInARow = 3
	// answerWait is how long a call waits for its answer. A sound server on a busy machine can take longer.
	answerWait = 5 * time.Second
	// electionWait replaces it in a call that makes a stream or a consumer. A cluster may pick a server that
	// was just lost to lead that, and answers only after the election of another, which takes 4 to 9 seconds.
	electionWait = 10 * time.Second
	// startWait is how long a run waits for a server at its start, before that counts as the wrong one.
	startWait = 30 * time.Second
	// partingWait is how long a run that has been stopped still waits for the server.
	partingWait = 2 * time.Second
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
		if refusals == refusalsInARow {
			return fatal{err}
		}
		pause(ctx)
	}
}

// isSilence reports whether a call has had no answer in time.
func isSilence(err error) bool {
	timeout, ok := errors.AsType[net.Error](err) // A context's deadline is one too.
	return ok && timeout.Timeout() || errors.Is(err, nats.ErrTimeout) || errors.Is(err, jetstream.ErrNoHeartbeat)
}

// isNotReady reports whether a server does not listen yet, or its cluster has no leader.
func isNotReady(err error) bool {
	return errors.Is(err, nats.ErrNoServers) || hasCode(err, codeClusterUnavailable, codeNotLeader)
}

// patiently makes a call whose failure ends the run, and so repeats it for [startWait] while the server is
// silent or not ready.
func patiently(ctx context.Context, call func() error) error {
	for waited := time.Duration(0); ; {
		err := call()
		_, final := errors.AsType[fatal](err)
		switch {
		case final:
			return err
		case isSilence(err):
			waited += answerWait
		case isNotReady(err):
			pause(ctx)
			waited += retryDelay
		default:
			return err
		}
		if waited >= startWait || ctx.Err() != nil {
			return err
		}
	}
}

// firstCall is [patiently] on an open connection, where silence may also mean that the call was denied.
func (q *queue) firstCall(ctx context.Context, call func() error) error {
	return patiently(ctx, func() error {
		err := call()
		if err != nil && q.isFatal(err) {
			return fatal{err}
		}
		return err
	})
}

// parting returns a context for a last call, which outlasts ctx by [partingWait].
func parting(ctx context.Context) (context.Context, context.CancelFunc) {
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerWait)
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(partingWait, cancel) })
	return last, func() {
		stop()
		cancel()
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
	return marked || errors.Is(err, tt.ErrNewer) || errors.Is(err, nats.ErrMaxPayload) ||
		q.conn.IsClosed() || q.denial() != nil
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
	case isSilence(err), errors.Is(err, jetstream.ErrNoStreamResponse):
		err = errors.New("the server does not answer")
	}
	return fmt.Errorf("queue %s: %w", q.name, err)
}

var errConnectionLost = errors.New("the connection was lost")

func refusal(reason string) error {
	return fmt.Errorf("the server refuses the batch: %s. "+
		"Have its limits raised or space freed, and then run the batch again", reason)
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
