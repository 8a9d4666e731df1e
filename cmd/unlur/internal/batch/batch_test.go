package batch

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/clitest"
	"unlur/cmd/unlur/internal/opening"
	"unlur/cmd/unlur/internal/solve"
	"unlur/cmd/unlur/internal/verify"
)

func TestMain(m *testing.M) {
	clitest.Main(m, Command, WorkerCommand, serverCommand, solve.Command, opening.Command, verify.Command)
}

func TestScripts(t *testing.T) { clitest.Run(t) }

// serverCommand is a NATS server on loopback for the tests: test-server DIR PORT [ROUTE-PORT...].
// It writes its port to DIR/port. With route ports, of which the first is its own, it is part of a cluster.
func serverCommand() *cobra.Command {
	return &cobra.Command{Use: "test-server", RunE: func(cmd *cobra.Command, args []string) error {
		port, _ := strconv.Atoi(args[1])
		opts := &server.Options{Host: "127.0.0.1", Port: port, JetStream: true, StoreDir: args[0], NoSigs: true}
		if routes := args[2:]; len(routes) > 0 {
			opts.ServerName, opts.Cluster.Name, opts.Cluster.Host = routes[0], "test", "127.0.0.1"
			opts.Cluster.Port, _ = strconv.Atoi(routes[0])
			opts.Routes = server.RoutesFromStr("nats://127.0.0.1:" + strings.Join(routes[1:], ",nats://127.0.0.1:"))
		}
		s, err := server.NewServer(opts)
		if err != nil {
			return err
		}
		s.Start()
		if !s.ReadyForConnections(time.Minute) {
			return cli.Usagef("the server did not start")
		}
		line := fmt.Appendf(nil, "%d\n", s.Addr().(*net.TCPAddr).Port)
		if err := os.WriteFile(filepath.Join(args[0], "port"), line, 0o666); err != nil {
			return err
		}
		<-cmd.Context().Done()
		return nil
	}}
}

// A process is a run of unlur that ends with the test at the latest.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
	exited         chan struct{}
}

var caches sync.Map // by test

// cacheOf returns the cache folder of a test's processes.
func cacheOf(t testing.TB) string {
	dir, _ := caches.LoadOrStore(t, t.TempDir())
	return dir.(string)
}

func start(t testing.TB, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.Command("unlur", args...), exited: make(chan struct{})}
	p.Stdout, p.Stderr, p.Env = &p.stdout, &p.stderr, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	p.Env = append(p.Env, "XDG_CACHE_HOME="+cacheOf(t))
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Wait()
		close(p.exited)
	}()
	t.Cleanup(p.kill)
	return p
}

func (p *process) kill() {
	_ = p.Process.Kill()
	<-p.exited
}

// wait kills a process that hangs just before the test's own timeout, which would leave it running.
func (p *process) wait(t testing.TB) {
	var late <-chan time.Time
	if t, ok := t.(*testing.T); ok {
		if deadline, ok := t.Deadline(); ok {
			late = time.After(time.Until(deadline) - 5*time.Second)
		}
	}
	select {
	case <-p.exited:
	case <-late:
		p.kill()
	}
}

func (p *process) output(t testing.TB) string {
	t.Helper()
	p.wait(t)
	if !p.ProcessState.Success() {
		t.Fatalf("%v: %s\n%s", p.Args, p.ProcessState, &p.stderr)
	}
	return p.stdout.String()
}

// await waits for a condition that a process is to bring about, or for its exit.
func (p *process) await(condition func() bool) {
	for !condition() {
		select {
		case <-p.exited:
			return
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// startServer takes the port -1 for any free one.
func startServer(t testing.TB, dir, port string, routes ...string) (p *process, actualPort string) {
	t.Helper()
	_ = os.Remove(filepath.Join(dir, "port"))
	p = start(t, append([]string{"test-server", "--", dir, port}, routes...)...)
	p.await(func() (ok bool) {
		data, _ := os.ReadFile(filepath.Join(dir, "port"))
		actualPort, ok = strings.CutSuffix(string(data), "\n")
		return ok
	})
	if actualPort == "" {
		t.Fatal("no server:", &p.stderr)
	}
	return p, actualPort
}

func writeJobs(t testing.TB, rows string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "jobs.csv")
	if err := os.WriteFile(path, []byte("size,rules,stones,budget\n"+rows), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// holdTask takes a task as a worker would and never answers, so that the batch cannot end before release.
func holdTask(t *testing.T, js jetstream.JetStream, coordinator *process) (release func()) {
	t.Helper()
	var held jetstream.Msg
	coordinator.await(func() bool {
		if workers, err := js.Consumer(t.Context(), "unlur_default_tasks", "workers"); err == nil {
			held, _ = workers.Next(jetstream.FetchMaxWait(time.Second))
		}
		return held != nil
	})
	if held == nil {
		t.Fatal("no task:", &coordinator.stderr)
	}
	ctx, release := context.WithCancel(t.Context())
	var holding sync.WaitGroup
	holding.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
			_ = held.InProgress()
		}
	})
	t.Cleanup(holding.Wait)
	return release
}

func TestKillingAnyProcessLeavesTheTableAsItWas(t *testing.T) {
	const positions = 689
	jobs := writeJobs(t, "3,open-border,11-19,1h\n2,open-border,all,1h\n")
	want := start(t, "batch", jobs, "--format", "tsv", "--memory", "32MB").output(t)
	if strings.Count(want, "\n") != positions+1 || strings.Contains(want, "unknown") ||
		!strings.Contains(want, "white\tblack") || !strings.Contains(want, "white\twhite") {
		t.Fatalf("the undisturbed table has %d lines:\n%s", strings.Count(want, "\n"), want)
	}
	for name, durable := range map[string]bool{
		"with --db and a server that loses its disk": true,
		"with only the server's disk":                false,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			serverDir, out := t.TempDir(), filepath.Join(t.TempDir(), "table.tsv")
			hub, port := startServer(t, serverDir, "-1")
			url := "nats://127.0.0.1:" + port
			conn, err := nats.Connect(url)
			if err != nil {
				t.Fatal(err)
			}
			defer conn.Close()
			js, _ := jetstream.New(conn)
			batchArgs := []string{
				"batch", jobs, "--nats", url, "--no-work", "--lease", "2s",
				"--format", "tsv", "--out", out, "--memory", "32MB",
			}
			if durable {
				batchArgs = append(batchArgs, "--db", t.TempDir())
			}
			workerArgs := []string{"worker", "--nats", url, "--threads", "1", "--memory", "32MB"}

			coordinator := start(t, batchArgs...)
			awaitAnswers := func(n uint64) {
				coordinator.await(func() bool {
					answers, err := js.Stream(t.Context(), "unlur_default_steps")
					return err == nil && answers.CachedInfo().State.Msgs >= n
				})
			}
			release := holdTask(t, js, coordinator)
			worker := start(t, workerArgs...)
			awaitAnswers(positions / 8)
			worker.kill()

			worker = start(t, workerArgs...)
			awaitAnswers(positions / 4)
			coordinator.kill()
			coordinator = start(t, batchArgs...)
			// The new coordinator must be connected before its server goes.
			coordinator.await(func() bool {
				_, err := conn.Request("unlur.default.coordinator", nil, time.Second)
				return err == nil
			})
			awaitAnswers(positions * 3 / 4)
			hub.kill()
			release()
			if durable {
				serverDir = t.TempDir()
			}
			startServer(t, serverDir, port)

			coordinator.output(t)
			if got, _ := os.ReadFile(out); string(got) != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			if err := worker.Process.Signal(os.Interrupt); err == nil {
				worker.output(t)
			}
		})
	}
}
