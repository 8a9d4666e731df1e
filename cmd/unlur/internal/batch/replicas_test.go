package batch

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// startCluster starts three servers, and returns them by name, with their addresses.
func startCluster(t *testing.T) (servers map[string]*process, urls string) {
	t.Helper()
	var routes, addresses []string
	for range 3 {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		_, port, _ := net.SplitHostPort(l.Addr().String())
		routes = append(routes, port)
		_ = l.Close()
	}
	servers = map[string]*process{}
	for i, name := range routes {
		p, port := startServer(t, t.TempDir(), "-1", slices.Concat(routes[i:], routes[:i])...)
		servers[name], addresses = p, append(addresses, "nats://127.0.0.1:"+port)
	}
	return servers, strings.Join(addresses, ",")
}

// singleCopyAnswer is in a stream with one copy, as the first release made them. Its nodes give it away.
const singleCopyAnswer = `{"format":1,"game":"unlur","size":"2","rules":"standard","black":"b2","white":"-",` +
	`"to_move":"white","budget_ns":1000000000,"winner":"white","best_move":"a1","nodes":777,"worker":"w"}`

func TestARunOutlivesOneServerOfThree(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for elections")
	}
	t.Parallel()
	servers, urls := startCluster(t)
	conn, err := nats.Connect(urls, nats.Timeout(time.Minute))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	js, _ := jetstream.New(conn)
	for name, subject := range map[string]string{"answers": "answer", "steps": "step"} {
		single := jetstream.StreamConfig{
			Name: "unlur_default_" + name, Subjects: []string{"unlur.default." + subject},
			Metadata: map[string]string{"unlur_format": "1"},
		}
		for _, p := range servers {
			p.await(func() bool {
				ctx, cancel := context.WithTimeout(t.Context(), time.Second)
				defer cancel()
				_, err := js.CreateStream(ctx, single)
				return err == nil
			})
		}
	}
	if _, err := js.Publish(t.Context(), "unlur.default.answer", []byte(singleCopyAnswer)); err != nil {
		t.Fatal(err)
	}

	jobs, common := writeJobs(t, "2,standard,1,1h\n3,standard,all,1h\n"), []string{"--nats", urls, "--memory", "32MB"}
	run := func(args ...string) *process { return start(t, append(args, common...)...) }
	coordinator := run("batch", jobs, "--no-work", "--lease", "2s", "--details", "--format", "csv")
	release := holdTask(t, js, coordinator)
	worker := run("worker", "--threads", "1")
	var answers *jetstream.StreamInfo
	coordinator.await(func() bool {
		s, err := js.Stream(t.Context(), "unlur_default_steps")
		if err != nil {
			return false
		}
		answers = s.CachedInfo()
		lags := slices.ContainsFunc(answers.Cluster.Replicas, func(p *jetstream.PeerInfo) bool { return !p.Current })
		return answers.State.Msgs > 5 && !lags
	})
	if answers.Config.Replicas != 3 {
		t.Fatalf("the answers have %d copies: %s", answers.Config.Replicas, &coordinator.stderr)
	}
	servers[answers.Cluster.Leader].kill()
	release()
	table := coordinator.output(t)
	if strings.Count(table, "\n") != 28 || strings.Contains(table, "unknown") || !strings.Contains(table, ",777\n") {
		t.Errorf("got:\n%s", table)
	}

	certificate := filepath.Join(t.TempDir(), "a.proof")
	run("solve", "--size", "3", "--contract", "b2,c3", "--proof", certificate, "--no-work", "--fresh").output(t)
	start(t, "verify", certificate).output(t)
	if err := worker.Process.Signal(os.Interrupt); err == nil {
		if worker.output(t); strings.Contains(worker.stderr.String(), "dropped") {
			t.Errorf("the worker said: %s", &worker.stderr)
		}
	}
}
