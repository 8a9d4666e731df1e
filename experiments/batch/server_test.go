package batch

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"unlur/game"
)

// serve starts a NATS server on loopback with the given configuration file, and returns its address.
func serve(t testing.TB, config string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "server.conf")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	opts, err := server.ProcessConfigFile(path)
	if err != nil {
		t.Fatal(err)
	}
	opts.Host, opts.Port = "127.0.0.1", server.RANDOM_PORT
	opts.NoSigs = true
	opts.StoreDir = t.TempDir()
	s, err := server.NewServer(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.WaitForShutdown)
	t.Cleanup(s.Shutdown)
	s.Start()
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	return s.Addr().String()
}

// account returns the configuration of a server whose one account has the given limits.
func account(limits string) string {
	return "jetstream {}\naccounts { TEAM { jetstream { " + limits +
		" }, users: [{user: u, password: p}] } }\nno_auth_user: u"
}

func mustConnect(t testing.TB, address string) *queue {
	t.Helper()
	q, err := connect(t.Context(), Server{URL: address, Queue: DefaultQueue}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(q.close)
	return q
}

// listen calls handle for each connection to a new port on loopback, and returns its address.
func listen(t *testing.T, handle func(net.Conn)) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	go func() {
		for {
			conn, err := l.Accept()
			if err != nil {
				return
			}
			go func() {
				defer conn.Close()
				handle(conn)
			}()
		}
	}()
	return l.Addr().String()
}

// relay joins a client to a server. What the client sends goes through the writer that via returns.
func relay(client net.Conn, address string, via func(back io.Writer) io.Writer) {
	back, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer back.Close()
	go func() { _, _ = io.Copy(client, back) }()
	_, _ = io.Copy(via(back), client)
}

// lines collects what is logged.
type lines chan string

func newLines() lines { return make(lines, 1000) }

func (l lines) log(text string) { l <- text }

// inBackground runs a worker, and returns a function that stops it and returns its error.
func inBackground(t *testing.T, w *worker, q *queue) (stop func() error) {
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- w.work(ctx, q) }()
	return func() error {
		cancel()
		return <-done
	}
}

// side3 has 24 positions, and manyPositions has more than a small stream can hold.
const (
	side3         = "unlur,3,standard,all,1h,0"
	manyPositions = "unlur,4,standard,15,1h,0"
	onePosition   = "unlur,3,standard,7,1h,0"
)

func TestAnOldServerIsNamed(t *testing.T) {
	address := listen(t, func(conn net.Conn) {
		const info = `{"version":"2.9.10","proto":1,"headers":true,"jetstream":true,"max_payload":1048576}`
		fmt.Fprint(conn, "INFO "+info+"\r\n")
		for in := bufio.NewScanner(conn); in.Scan(); {
			if in.Text() == "PING" {
				fmt.Fprint(conn, "PONG\r\n")
			}
		}
	})
	_, err := connect(t.Context(), Server{URL: address, Queue: DefaultQueue}, nil)
	if err == nil || !strings.Contains(err.Error(), "is NATS 2.9.10, and a batch needs 2.10 or later") {
		t.Errorf("got %v", err)
	}
	versions := map[string]bool{"1.12.0": true, "2.2.6": true, "2.10.0-beta": false, "3.0.0": false, "": false}
	for version, want := range versions {
		if tooOld(version) != want {
			t.Errorf("tooOld(%q) is not %v", version, want)
		}
	}
}

func TestAStreamWithoutAFormatIsNamed(t *testing.T) {
	q := mustConnect(t, serve(t, "jetstream {}"))
	if _, err := q.js.CreateStream(t.Context(), jetstream.StreamConfig{Name: q.stream("tasks")}); err != nil {
		t.Fatal(err)
	}
	_, err := coordinate(t.Context(), q, mustJobs(t, side3), Options{}, nil)
	for _, err := range []error{err, newTestWorker(t).work(t.Context(), q)} {
		if err == nil || !strings.Contains(err.Error(), "names no format") {
			t.Errorf("got %v", err)
		}
	}
	_, err = coordinate(t.Context(), q, mustJobs(t, side3), Options{Fresh: true}, newTestWorker(t))
	if err != nil {
		t.Errorf("after a fresh start: %v", err)
	}
}

func TestABatchFitsItselfToLimits(t *testing.T) {
	t.Parallel()
	smallDisk := strings.Replace(account("max_bytes_required: true"), "{}", "{ max_file_store: 20MB }", 1)
	for name, c := range map[string]struct{ config, jobs string }{
		"small requests":             {"jetstream { limits { max_request_batch: 5 } }", side3},
		"requests of one":            {"jetstream { limits { max_request_batch: 1 } }", side3},
		"few pending":                {"jetstream { limits { max_ack_pending: 1 } }", side3},
		"one consumer a stream":      {account("max_consumers: 1"), side3},
		"sizes required":             {account("max_file: 100MB, max_bytes_required: true"), side3},
		"sizes required, no quota":   {smallDisk, side3},
		"sizes required and capped":  {account("max_bytes_required: true, disk_max_stream_bytes: 1MB"), side3},
		"answers outgrow their size": {account("max_file: 120KB, max_bytes_required: true"), manyPositions},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			q, jobs, logged := mustConnect(t, serve(t, c.config)), mustJobs(t, c.jobs), newLines()
			// The second run finds the streams and the reader of the first.
			for range 2 {
				rows, err := coordinate(t.Context(), q, jobs, Options{Log: logged.log}, newTestWorker(t))
				if err != nil || len(rows) != jobs[0].Positions || rows[len(rows)-1].Winner != game.BlackWins {
					t.Fatalf("got %d rows, %v", len(rows), err)
				}
			}
			if len(logged) > 0 {
				t.Errorf("logged %q", <-logged)
			}
		})
	}
}

func TestARefusalEndsTheBatchWithOneMessage(t *testing.T) {
	t.Parallel()
	// The answers alone overfill the quota, however few tasks wait at a time.
	const thousands = "unlur,4,standard,13,1h,0"
	const noTasks = `jetstream {}
authorization { users: [{user: u, password: p, permissions: {publish: {deny: "unlur.*.task.*"}}}] }
no_auth_user: u`
	for name, c := range map[string]struct{ config, jobs, want string }{
		"a tiny quota":       {account("max_file: 2KB"), side3, "insufficient storage"},
		"a full quota":       {account("max_file: 33KB"), thousands, "resource limits exceeded for account"},
		"server's disk":      {"jetstream { max_file_store: 2KB }", side3, "insufficient"},
		"one stream":         {account("max_streams: 1"), side3, "maximum number of streams"},
		"no room for a size": {account("max_file: 2KB, max_bytes_required: true"), side3, "insufficient storage"},
		"small messages":     {"jetstream {}\nmax_payload: 100", side3, "max_payload of 100"},
		"few subscriptions":  {"jetstream {}\nmax_subscriptions: 3", side3, "maximum subscriptions"},
		"no permission":      {noTasks, side3, "Permissions Violation"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			logged, w := newLines(), newTestWorker(t)
			w.Log = logged.log
			q := mustConnect(t, serve(t, c.config))
			_, err := coordinate(t.Context(), q, mustJobs(t, c.jobs), Options{Log: logged.log}, w)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
			if len(logged) > 0 {
				t.Errorf("also logged %q", <-logged)
			}
		})
	}
}

// fillQuota stores messages in a stream of its own until the account is full.
func fillQuota(ctx context.Context, q *queue) error {
	_, err := q.js.CreateStream(ctx, jetstream.StreamConfig{Name: "other"})
	for err == nil {
		_, err = q.js.Publish(ctx, "other", make([]byte, 2000))
	}
	for err = nil; err == nil; {
		_, err = q.js.Publish(ctx, "other", nil)
	}
	if isRefusal(err) {
		return nil
	}
	return err
}

func TestARefusedAnswerIsKeptAndTheCoordinatorTold(t *testing.T) {
	t.Parallel()
	address, jobs := serve(t, account("max_file: 100KB")), mustJobs(t, onePosition)
	q, logged := mustConnect(t, address), newLines()
	var solved atomic.Int32
	w := newTestWorker(t, func() {
		solved.Add(1)
		if err := fillQuota(t.Context(), q); err != nil {
			t.Error(err)
		}
	})
	answered := make(chan int, 2)
	w.Log = logged.log
	w.Progress = func(n int) { answered <- n }
	stop := inBackground(t, w, mustConnect(t, address))

	_, err := coordinate(t.Context(), q, jobs, Options{Lease: time.Hour, Earlier: lastRoundOnly}, nil)
	if err == nil || !strings.Contains(err.Error(), "resource limits exceeded for account") {
		t.Fatalf("the coordinator gets %v", err)
	}
	if err := q.js.DeleteStream(t.Context(), "other"); err != nil {
		t.Fatal(err)
	}
	for <-answered == 0 {
	}
	rows, err := coordinate(t.Context(), q, jobs, Options{Lease: time.Hour, Earlier: lastRoundOnly}, nil)
	if err := errors.Join(err, stop()); err != nil || rows[0].Winner != game.BlackWins {
		t.Fatalf("with space again: got %v, %v", rows, err)
	}
	if solved.Load() != 1 || len(logged) != 1 {
		t.Errorf("solved %d times and logged %d lines, want one each", solved.Load(), len(logged))
	}
}

// A freezer stands before a server, and passes nothing on while it is locked.
type freezer struct {
	*sync.RWMutex
	to io.Writer
}

func (f freezer) Write(data []byte) (int, error) {
	f.RLock()
	defer f.RUnlock()
	return f.to.Write(data)
}

func TestAWorkerKeepsItsAnswerWhileTheServerIsFrozen(t *testing.T) {
	t.Parallel()
	address := serve(t, "jetstream {}")
	var frozen sync.RWMutex
	front := listen(t, func(client net.Conn) {
		relay(client, address, func(back io.Writer) io.Writer { return freezer{&frozen, back} })
	})
	q := mustConnect(t, front)
	failures := make(chan error, 1000)
	q.js = watchedPublisher{q.js, failures}

	var solved atomic.Int32
	w := newTestWorker(t, func() {
		if solved.Add(1) == 1 {
			frozen.Lock()
		}
	})
	logged, answered := newLines(), make(chan int, 9)
	w.Slots = 1
	w.Log = logged.log
	w.Progress = func(n int) { answered <- n }
	stop := inBackground(t, w, q)
	go func() {
		for range 2 * refusalsInARow {
			<-failures
		}
		frozen.Unlock()
	}()

	opts := Options{Lease: time.Hour, Earlier: lastRoundOnly}
	rows, err := coordinate(t.Context(), mustConnect(t, address), mustJobs(t, onePosition), opts, nil)
	for err == nil && <-answered == 0 {
	}
	if err := errors.Join(err, stop()); err != nil || rows[0].Winner != game.BlackWins {
		t.Fatalf("got %v, %v", rows, err)
	}
	if solved.Load() != 1 || len(logged) != 1 || !strings.Contains(<-logged, "the server does not answer") {
		t.Errorf("solved %d times, with %d more lines logged", solved.Load(), len(logged))
	}
}

// A watchedPublisher publishes with a short timeout, and tells of each failure.
type watchedPublisher struct {
	jetstream.JetStream
	failures chan<- error
}

func (p watchedPublisher) PublishMsg(
	ctx context.Context, m *nats.Msg, opts ...jetstream.PublishOpt,
) (*jetstream.PubAck, error) {
	ctx, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
	defer cancel()
	ack, err := p.JetStream.PublishMsg(ctx, m, opts...)
	if err != nil {
		p.failures <- err
	}
	return ack, err
}

// A leaderless stream gives no response to its first messages, as during an election.
type leaderless struct {
	jetstream.JetStream
	unanswered int
}

func (l *leaderless) PublishMsg(
	ctx context.Context, m *nats.Msg, opts ...jetstream.PublishOpt,
) (*jetstream.PubAck, error) {
	if l.unanswered--; l.unanswered >= 0 {
		return nil, jetstream.ErrNoStreamResponse
	}
	return l.JetStream.PublishMsg(ctx, m, opts...)
}

func TestAWorkerDropsAnAnswerOnlyIfItsStreamIsGone(t *testing.T) {
	t.Parallel()
	q := mustEmbed(t, "")
	w := &worker{queue: q, orphanWait: time.Nanosecond}
	m := &nats.Msg{Subject: q.subject("step")}
	if taken, err := w.publish(t.Context(), m); taken || err != nil {
		t.Errorf("with no stream: got %t, %v", taken, err)
	}
	leaveMessages(t, q)
	q.js = &leaderless{q.js, 2}
	if taken, err := w.publish(t.Context(), m); !taken || err != nil {
		t.Errorf("with no leader: got %t, %v", taken, err)
	}
}
