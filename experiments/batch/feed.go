package batch

import (
	"context"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// newsWait is how long a step waits for news that do not come. They only save work.
	newsWait = 200 * time.Millisecond
	// feedRetry is the time between two tries to read the news.
	feedRetry = 30 * time.Second
)

// A feed collects the coordinator's news for a worker's next step.
type feed struct {
	queue *queue
	log   func(string)

	opening sync.Mutex
	stream  int64 // the one that it reads, or last tried to
	tried   time.Time
	stop    func() // nil unless it is reading

	mu      sync.Mutex
	last    cursor
	news    [][]byte
	bytes   int
	arrived chan struct{} // closed by the next message
}

// take returns the news so far, once they have reached a place in their stream.
func (f *feed) take(ctx context.Context, until cursor) [][]byte {
	for waiting := f.open(ctx, until.Stream); waiting; {
		f.mu.Lock()
		behind, arrived := f.last.Sequence < until.Sequence, f.arrived
		f.mu.Unlock()
		if !behind {
			break
		}
		select {
		case <-arrived:
		case <-ctx.Done():
			return nil
		case <-time.After(newsWait):
			waiting = false
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	news := f.news
	f.news, f.bytes = nil, 0
	return news
}

// open makes sure that the feed reads a stream, and reports false if it cannot.
func (f *feed) open(ctx context.Context, stream int64) bool {
	f.opening.Lock()
	defer f.opening.Unlock()
	isNew := stream != f.stream
	if !isNew && (f.stop != nil || time.Since(f.tried) < feedRetry) {
		return f.stop != nil
	}
	f.close()
	f.mu.Lock()
	f.last, f.arrived = cursor{Stream: stream}, make(chan struct{})
	f.mu.Unlock()
	err := f.read(ctx, stream)
	if ctx.Err() != nil && err != nil {
		return false
	}
	f.stream, f.tried = stream, time.Now()
	if isRefusal(err) && isNew {
		logf(f.log, "queue %s: the server refuses a reader of the news (%s), "+
			"so this worker does without the others' lemmas", f.queue.name, refusalReason(err))
	}
	return err == nil
}

func (f *feed) read(ctx context.Context, stream int64) error {
	config := jetstream.OrderedConsumerConfig{InactiveThreshold: time.Minute}
	consumer, err := f.queue.js.OrderedConsumer(ctx, f.queue.stream(newsStream), config)
	if err != nil {
		return err
	}
	reading, err := consumer.Consume(func(m jetstream.Msg) { f.receive(stream, m) },
		jetstream.PullMaxMessages(requestSize(consumer.CachedInfo())), jetstream.PullExpiry(readerExpiry))
	if err == nil {
		f.stop = reading.Stop
	}
	return err
}

func (f *feed) receive(stream int64, m jetstream.Msg) {
	f.mu.Lock()
	defer f.mu.Unlock()
	place, err := m.Metadata()
	if err != nil || f.last.Stream != stream {
		return
	}
	f.last.Sequence = place.Sequence.Stream
	f.news, f.bytes = append(f.news, m.Data()), f.bytes+len(m.Data())
	for f.bytes > mostNewsBytes {
		f.news, f.bytes = f.news[1:], f.bytes-len(f.news[0])
	}
	close(f.arrived)
	f.arrived = make(chan struct{})
}

// close stops reading. The caller holds f.opening, or is the feed's last user.
func (f *feed) close() {
	if f.stop != nil {
		f.stop()
		f.stop = nil
	}
}
