package batch

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// readerExpiry is the life of a request for answers. A silent server is noticed within as long.
const readerExpiry = 6 * time.Second

// A streamReader delivers the messages of a stream of answers.
type streamReader struct {
	consumer jetstream.Consumer
	messages chan jetstream.Msg
	// failed gets an error after which no more messages may come.
	failed chan error
	// backlog is the number of answers that were there at the start and have not been read.
	backlog uint64
}

// readStream starts a reader at a sequence number. It lasts until ctx ends.
func readStream(ctx context.Context, answers jetstream.Stream, first uint64) (*streamReader, error) {
	// An earlier reader has its own place in the stream, and counts against a limit on consumers.
	err := answers.DeleteConsumer(ctx, readerName)
	if err != nil && !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return nil, err
	}
	creating, cancel := context.WithTimeout(ctx, electionWait)
	defer cancel()
	consumer, err := answers.CreateConsumer(creating, jetstream.ConsumerConfig{
		Durable:           readerName, // Only a durable one has the copies of its stream.
		DeliverPolicy:     jetstream.DeliverByStartSequencePolicy,
		OptStartSeq:       first,
		AckPolicy:         jetstream.AckNonePolicy,
		InactiveThreshold: time.Minute,
		MemoryStorage:     true,
	})
	if err != nil {
		return nil, err
	}
	info := consumer.CachedInfo()
	r := &streamReader{consumer, make(chan jetstream.Msg), make(chan error, 1), info.NumPending}

	deliver := func(m jetstream.Msg) {
		select {
		case r.messages <- m:
		case <-ctx.Done():
		}
	}
	fail := func(_ jetstream.ConsumeContext, err error) {
		select {
		case r.failed <- err:
		default: // One is enough.
		}
	}
	consuming, err := consumer.Consume(deliver, jetstream.PullMaxMessages(requestSize(info)),
		jetstream.PullExpiry(readerExpiry), jetstream.ConsumeErrHandler(fail))
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, consuming.Stop)
	return r, nil
}

// requestSize returns how many messages to ask for at once. A server writes its limit, if any, into the consumer.
func requestSize(info *jetstream.ConsumerInfo) int {
	const most = 128
	if info != nil && info.Config.MaxRequestBatch > 0 {
		return min(most, info.Config.MaxRequestBatch)
	}
	return most
}

// took counts a message against the backlog. The stream may have dropped a part
// of that, so the backlog also ends with a message that has none behind it.
func (r *streamReader) took(m jetstream.Msg) {
	place, err := m.Metadata()
	if err != nil || place.NumPending == 0 {
		r.backlog = 0
	} else if r.backlog > 0 {
		r.backlog--
	}
}

func (r *streamReader) caughtUp() bool { return r.backlog == 0 }
