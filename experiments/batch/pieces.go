package batch

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"unlur/solver/split"
)

// An answer may be larger than a message, so it goes in pieces, with these headers.
const (
	// pieceHeader has the task, a name for this answer, the piece's number from 1, and the number of pieces.
	pieceHeader  = "Unlur-Piece"
	workerHeader = "Unlur-Worker"
)

// messageSize returns the most bytes to put in a message, beside its headers.
func (q *queue) messageSize() int {
	const headers, least, most = 512, 64, 1 << 20
	return int(min(max(q.conn.MaxPayload()-headers, least), most))
}

func (q *queue) piecesOf(answer []byte, task split.TaskID, worker string) (messages []*nats.Msg) {
	subject := q.subject("step")
	if task.IsRoot() {
		subject = q.subject("root")
	}
	name, pieces := rand.Text(), slices.Collect(slices.Chunk(answer, q.messageSize()))
	for i, piece := range pieces {
		m := nats.NewMsg(subject)
		m.Data = piece
		m.Header.Set(pieceHeader, fmt.Sprintf("%s %s %d %d", task, name, i+1, len(pieces)))
		m.Header.Set(workerHeader, fmt.Sprintf("%.80s", worker))
		messages = append(messages, m)
	}
	return messages
}

// A delivery is one piece. If it is the last of an answer, it has that answer or an error.
type delivery struct {
	message  jetstream.Msg
	sequence uint64
	task     split.TaskID
	worker   string
	answer   *split.Answer
	game     []byte // in place of an answer to a step
	err      error
	checked  chan struct{}
}

// An answerReader puts answers together and checks them on all cores. It delivers them in the order of the stream.
type answerReader struct {
	*streamReader
	deliveries chan *delivery
	partial    map[string]*partialAnswer // by name
}

type partialAnswer struct {
	pieces [][]byte
	began  time.Time
}

// readAnswers starts a reader that lasts until ctx ends.
func readAnswers(
	ctx context.Context, answers jetstream.Stream, first uint64, checker *split.Coordinator,
) (*answerReader, error) {
	messages, err := readStream(ctx, answers, first)
	if err != nil {
		return nil, err
	}
	r := &answerReader{messages, make(chan *delivery), map[string]*partialAnswer{}}
	checking := make(chan *delivery, runtime.GOMAXPROCS(0))
	go func() {
		defer close(checking)
		for {
			select {
			case <-ctx.Done():
				return
			case m := <-r.messages:
				checking <- r.check(ctx, m, checker)
			}
		}
	}()
	go func() {
		for d := range checking {
			<-d.checked
			if ctx.Err() != nil {
				continue // Its check may have been cut short.
			}
			select {
			case <-ctx.Done():
			case r.deliveries <- d:
			}
		}
	}()
	return r, nil
}

// check starts the check of the answer that a message completes, if any.
func (r *answerReader) check(ctx context.Context, m jetstream.Msg, checker *split.Coordinator) *delivery {
	d := &delivery{message: m, worker: m.Headers().Get(workerHeader), checked: make(chan struct{})}
	if place, err := m.Metadata(); err == nil {
		d.sequence = place.Sequence.Stream
	}
	whole := r.assemble(d)
	if whole == nil || isGame(d.task) {
		d.game = whole
		close(d.checked)
		return d
	}
	go func() {
		defer close(d.checked)
		d.answer, d.err = checker.Check(ctx, whole)
	}()
	return d
}

// assemble adds a piece to its answer, and returns that if it is complete.
// A piece out of order is a repeat, or follows a lost one.
func (r *answerReader) assemble(d *delivery) []byte {
	const abandonedAfter = time.Hour
	var name string
	var number, count int
	if _, err := fmt.Sscan(d.message.Headers().Get(pieceHeader), &d.task, &name, &number, &count); err != nil {
		d.err = errors.New("it has no valid header")
		return nil
	}
	if number == 1 {
		isAbandoned := func(_ string, a *partialAnswer) bool { return time.Since(a.began) > abandonedAfter }
		maps.DeleteFunc(r.partial, isAbandoned)
		r.partial[name] = &partialAnswer{began: time.Now()}
	}
	a := r.partial[name]
	if a == nil || number != len(a.pieces)+1 {
		return nil
	}
	if a.pieces = append(a.pieces, d.message.Data()); number < count {
		return nil
	}
	delete(r.partial, name)
	return bytes.Join(a.pieces, nil)
}
