package batch

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The oldest server that keeps a stream's metadata, where the queue states its format.
const (
	leastMajor, leastMinor = 2, 10
	leastServer            = "2.10"
)

// pingInterval is short, so that a client leaves a frozen server for another within a minute.
const pingInterval = 15 * time.Second

// A queue is a connection to some JetStream streams: the tasks, which vanish when
// they are done, the answers, which stay until the run ends, and the news of split proofs.
type queue struct {
	name    string
	conn    *nats.Conn
	js      jetstream.JetStream
	storage jetstream.StorageType
	stop    func() // ends an embedded server
	// troubled is true from a report of trouble until the queue works again.
	troubled     atomic.Bool
	log          func(string) // may be nil
	toldOfCopies sync.Once
}

// connect opens a queue on a NATS server, and tells log if it has to wait for that. Once connected,
// it waits for a server that goes away to come back. The caller must close the queue.
func connect(ctx context.Context, s Server, log func(string)) (*queue, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	defaults := []nats.Option{
		nats.Name("unlur"),
		nats.Timeout(answerWait),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(retryDelay),
		nats.PingInterval(pingInterval),
		// Without a buffer, what is sent during an outage fails at once, and is sent again if it is still needed.
		nats.ReconnectBufSize(-1),
		// The calls that fail report the last error.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}
	var conn *nats.Conn
	var told sync.Once
	err := patiently(ctx, func() (err error) {
		conn, err = nats.Connect(s.URL, append(defaults, s.Options...)...)
		if isSilence(err) || isNotReady(err) {
			told.Do(func() { logf(log, "no answer from NATS at %s; trying for %s", withoutSecrets(s.URL), startWait) })
		}
		return err
	})
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %s", withoutSecrets(s.URL), withoutSecrets(err.Error()))
	}
	if version := conn.ConnectedServerVersion(); tooOld(version) {
		conn.Close()
		return nil, fmt.Errorf("the server at %s is NATS %.20s, and a batch needs %s or later",
			withoutSecrets(s.URL), version, leastServer)
	}
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(answerWait))
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &queue{name: s.Queue, conn: conn, js: js, storage: jetstream.FileStorage, stop: func() {}, log: log}, nil
}

// tooOld reports whether a server's version, such as 2.9.10, is known to be too old.
func tooOld(version string) bool {
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil {
		return false
	}
	return major < leastMajor || (major == leastMajor && minor < leastMinor)
}

// withoutSecrets removes the passwords and tokens of the URLs in a text.
func withoutSecrets(text string) string {
	return regexp.MustCompile(`([a-z]+://)?[^\s",]*@`).ReplaceAllString(text, "$1")
}

// embed starts a server inside the process, with no port. It keeps its state in
// dir, or in memory if dir is empty. The caller must close the queue.
func embed(ctx context.Context, dir string) (*queue, error) {
	storage := jetstream.FileStorage
	if dir == "" {
		// JetStream wants a directory at its start, though streams in memory never use it.
		scratch, err := os.MkdirTemp("", "unlur-queue-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(scratch)
		dir, storage = scratch, jetstream.MemoryStorage
	}
	options := &server.Options{DontListen: true, NoSigs: true, NoLog: true, JetStream: true, StoreDir: dir}
	s, err := server.NewServer(options)
	if err != nil {
		return nil, err
	}
	stop := func() {
		s.Shutdown()
		s.WaitForShutdown()
	}
	s.Start()
	if !s.JetStreamEnabled() || !s.ReadyForConnections(time.Minute) {
		stop()
		return nil, fmt.Errorf("the queue cannot start in %s", dir)
	}
	q, err := connect(ctx, Server{Queue: DefaultQueue, Options: []nats.Option{nats.InProcessServer(s)}}, nil)
	if err != nil {
		stop()
		return nil, err
	}
	q.storage, q.stop = storage, stop
	return q, nil
}

// close ends the connection, and the server if it is embedded.
func (q *queue) close() {
	q.conn.Close()
	q.stop()
}

func (q *queue) stream(kind streamKind) string { return "unlur_" + q.name + "_" + string(kind) }

func (q *queue) subject(words ...string) string {
	return "unlur." + q.name + "." + strings.Join(words, ".")
}
