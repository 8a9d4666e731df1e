package batch

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
)

const (
	workersName = "workers"     // the consumer of tasks that all workers share
	readerName  = "coordinator" // the consumer of answers
	formatKey   = "unlur_format"
	// copies is the least number with which a stream outlives the loss of any one server.
	copies = 3
)

// The sizes of streams. A full stream of answers drops the oldest, which the coordinator has read.
// If it has not, their tasks count as lost and are sent again.
const (
	// mostInMemory bounds the answers and the news of a queue with no disk, which nobody reads twice.
	mostInMemory    = 16 << 20
	mostAnswerBytes = 1 << 30
	// The oldest news only save work for a worker that joins late.
	mostNewsBytes = 256 << 20
	// mostTaskBytes applies only where an account demands that each stream states its size.
	mostTaskBytes    = 16 << 20
	leastStreamBytes = 32 << 10
)

// A streamKind ends the name of one of a queue's streams.
type streamKind string

const (
	tasksStream   streamKind = "tasks"
	answersStream streamKind = "steps"
	newsStream    streamKind = "news"
	// oldAnswersStream is only read: see upgrade.go.
	oldAnswersStream streamKind = "answers"
)

var allStreams = []streamKind{tasksStream, answersStream, newsStream, oldAnswersStream}

// streams are the parts of a queue that every run needs.
type streams struct {
	tasks, answers jetstream.Stream
	workers        jetstream.Consumer
}

// create makes the streams of tasks and answers, and the workers' consumer, unless they exist.
func (q *queue) create(ctx context.Context, lease time.Duration) (s streams, err error) {
	// Root steps have a subject of their own, since their answers stay when the others are trimmed.
	s.answers, err = q.createBounded(ctx, answersStream, mostAnswerBytes, q.subject("step"), q.subject("root"))
	if err != nil {
		return s, err
	}
	// A task has a subject of its own that holds one message, so sending it again does no harm.
	s.tasks, err = q.createStream(ctx, jetstream.StreamConfig{
		Name:                 q.stream(tasksStream),
		Subjects:             []string{q.subject("task", "*")},
		Retention:            jetstream.WorkQueuePolicy,
		MaxMsgsPerSubject:    1,
		Discard:              jetstream.DiscardNew,
		DiscardNewPerSubject: true,
	}, mostTaskBytes)
	if err != nil {
		return s, err
	}
	ctx, cancel := context.WithTimeout(ctx, electionWait)
	defer cancel()
	s.workers, err = s.tasks.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable:       workersName,
		AckPolicy:     jetstream.AckExplicitPolicy,
		AckWait:       lease,
		MaxAckPending: -1,
		MaxWaiting:    1 << 16,
	})
	return s, err
}

// createBounded is [queue.createStream] for a stream that drops its oldest messages when it is full.
func (q *queue) createBounded(
	ctx context.Context, kind streamKind, mostBytes int64, subjects ...string,
) (jetstream.Stream, error) {
	if q.storage == jetstream.MemoryStorage {
		mostBytes = mostInMemory
	}
	config := jetstream.StreamConfig{Name: q.stream(kind), Subjects: subjects, MaxBytes: mostBytes}
	return q.createStream(ctx, config, mostBytes)
}

// createStream opens a stream, brings it to the current format, and makes it if there is none. On a cluster
// the stream gets [copies] if the servers allow that, even one that an earlier run left with fewer.
func (q *queue) createStream(
	ctx context.Context, config jetstream.StreamConfig, mostBytes int64,
) (jetstream.Stream, error) {
	s, err := q.openStream(ctx, config.Name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		config.Storage, config.Replicas = q.storage, copies
		config.Metadata = map[string]string{formatKey: strconv.Itoa(format)}
		if s, err = q.createWithinQuota(ctx, config, mostBytes); isRefusal(err) {
			config.Replicas = 1
			s, err = q.createWithinQuota(ctx, config, mostBytes)
		}
	}
	if err == nil && formatOf(s) < format {
		upgraded := s.CachedInfo().Config
		upgraded.Subjects, upgraded.Metadata[formatKey] = config.Subjects, strconv.Itoa(format)
		s, err = q.js.UpdateStream(ctx, upgraded)
	}
	if err != nil {
		return nil, err
	}
	return q.replicate(ctx, s)
}

// replicate gives a stream on a cluster its copies, or says once why the servers refuse that.
func (q *queue) replicate(ctx context.Context, s jetstream.Stream) (jetstream.Stream, error) {
	info := s.CachedInfo()
	if info.Cluster == nil || info.Cluster.Name == "" || info.Config.Replicas >= copies {
		return s, nil
	}
	config := info.Config
	config.Replicas = copies
	replicated, err := q.js.UpdateStream(ctx, config)
	if !isRefusal(err) {
		return replicated, err
	}
	q.toldOfCopies.Do(func() {
		logf(q.log, "queue %s: the cluster refuses %d copies (%s), so the run needs each server that has a stream",
			q.name, copies, refusalReason(err))
	})
	return s, nil
}

// createWithinQuota makes a stream. If the account demands a size, or has no room for
// the given one, the stream gets mostBytes or what the account can spare.
func (q *queue) createWithinQuota(
	ctx context.Context, config jetstream.StreamConfig, mostBytes int64,
) (jetstream.Stream, error) {
	ctx, cancel := context.WithTimeout(ctx, electionWait)
	defer cancel()
	s, err := q.js.CreateStream(ctx, config)
	if !hasCode(err, codeMaxBytesRequired, codeNoStorage, codeStreamTooLarge) {
		return s, err
	}

	account, err := q.js.AccountInfo(ctx)
	if err != nil {
		return nil, err
	}
	config.MaxBytes = shareOf(account, config.Replicas, mostBytes)
	// The server has limits of its own, which it does not tell.
	for {
		s, err = q.js.CreateStream(ctx, config)
		if !hasCode(err, codeNoStorage, codeStreamTooLarge) || config.MaxBytes/2 < leastStreamBytes {
			return s, err
		}
		config.MaxBytes /= 2
	}
}

// shareOf returns half of the storage that an account has not reserved yet, and at most mostBytes.
func shareOf(account *jetstream.AccountInfo, replicas int, mostBytes int64) int64 {
	tier, tiered := account.Tiers["R"+strconv.Itoa(replicas)]
	if tiered {
		replicas = 1 // A tier counts a stream once, and a plain quota counts each copy.
	} else {
		tier = account.Tier
	}
	if tier.Limits.MaxStore < 0 { // no limit
		return mostBytes
	}
	free := tier.Limits.MaxStore - int64(tier.ReservedStore)
	return max(leastStreamBytes, min(mostBytes, free/2/int64(replicas)))
}

// openStream returns a stream that exists, if this version can read its format.
func (q *queue) openStream(ctx context.Context, name string) (jetstream.Stream, error) {
	s, err := q.js.Stream(ctx, name)
	if err != nil {
		return nil, err
	}
	if formatOf(s) < 1 {
		return nil, fatal{fmt.Errorf("stream %s names no format of unlur, as when a server before NATS %s made it: "+
			"start the batch afresh to replace it", name, leastServer)}
	}
	if err := refuseNewer(formatOf(s)); err != nil {
		return nil, fmt.Errorf("stream %s: %w", name, err)
	}
	return s, nil
}

// formatOf returns the format that a stream states, or 0.
func formatOf(s jetstream.Stream) int {
	found, _ := strconv.Atoi(s.CachedInfo().Config.Metadata[formatKey])
	return found
}

// lacks reports whether the server says that the queue has no such stream.
func (q *queue) lacks(ctx context.Context, kind streamKind) bool {
	_, err := q.js.Stream(ctx, q.stream(kind))
	return errors.Is(err, jetstream.ErrStreamNotFound)
}

// discard deletes some of the queue's streams, and tries that briefly even if ctx has ended. A stream
// whose leader is lost is deleted without an answer, so the calls wait side by side.
func (q *queue) discard(ctx context.Context, kinds ...streamKind) error {
	ctx, cancel := parting(ctx)
	defer cancel()
	var deleting errgroup.Group
	for _, kind := range kinds {
		deleting.Go(func() error {
			if err := q.js.DeleteStream(ctx, q.stream(kind)); !errors.Is(err, jetstream.ErrStreamNotFound) {
				return err
			}
			return nil
		})
	}
	return deleting.Wait()
}

// discardProofs discards all that split proofs have left in the queue, but leaves the answers of an unfinished batch.
func (q *queue) discardProofs(ctx context.Context) error {
	ctx, cancel := parting(ctx)
	defer cancel()
	if s, err := q.js.Stream(ctx, q.stream(answersStream)); err == nil {
		roots, err := s.Info(ctx, jetstream.WithSubjectFilter(q.subject("root")))
		if err != nil {
			return err
		}
		if len(roots.State.Subjects) > 0 {
			return errors.Join(s.Purge(ctx, jetstream.WithPurgeSubject(q.subject("step"))),
				q.discard(ctx, tasksStream, newsStream))
		}
	}
	return q.discard(ctx, tasksStream, newsStream, answersStream)
}
