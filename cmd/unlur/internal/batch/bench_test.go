package batch

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"
	"time"
)

var benchContracts = flag.String("contracts", "b2,b4,f2",
	"the contracts of side 4 for BenchmarkOneProof, with spaces between")

// onCluster runs a command with one-thread workers. Server, coordinator and workers are processes on loopback.
func onCluster(b *testing.B, workers int, args ...string) (output string, seconds float64) {
	hub, port := startServer(b, b.TempDir(), "-1")
	defer hub.kill()
	url := "nats://127.0.0.1:" + port
	for range workers {
		defer start(b, "worker", "--nats", url, "--threads", "1").kill()
	}
	return timedRun(b, append(args, "--nats", url, "--no-work")...)
}

func timedRun(b *testing.B, args ...string) (output string, seconds float64) {
	started := time.Now()
	return start(b, args...).output(b), time.Since(started).Seconds()
}

// BenchmarkTwoWorkers reports how much faster two workers are than one, on a batch of short tasks.
// It needs two idle cores.
func BenchmarkTwoWorkers(b *testing.B) {
	jobs := writeJobs(b, "4,standard,7,1h\n")
	var one, two float64
	for b.Loop() {
		_, one = onCluster(b, 1, "batch", jobs)
		_, two = onCluster(b, 2, "batch", jobs)
	}
	b.ReportMetric(one, "s/one-worker")
	b.ReportMetric(two, "s/two-workers")
	b.ReportMetric(one/two, "speed-up")
}

// BenchmarkOneProof solves each contract plainly on one thread, with one worker, and with two. It needs two idle cores.
func BenchmarkOneProof(b *testing.B) {
	for stones := range strings.FieldsSeq(*benchContracts) {
		b.Run(stones, func(b *testing.B) {
			args := []string{"solve", "--size", "4", "--contract", stones, "--format", "json"}
			var winner string
			report := func(name, output string, seconds float64) {
				var row struct {
					Winner string
					Nodes  float64
				}
				if err := json.Unmarshal([]byte(output), &row); err != nil || winner != "" && row.Winner != winner {
					b.Fatalf("%s: got %s, want the winner %q: %v", name, output, winner, err)
				}
				winner = row.Winner
				b.ReportMetric(seconds, "s/"+name)
				b.ReportMetric(row.Nodes, "nodes/"+name)
			}
			for b.Loop() {
				output, seconds := timedRun(b, append(args, "--threads", "1")...)
				report("plain", output, seconds)
				for i, name := range []string{"one-worker", "two-workers"} {
					output, seconds = onCluster(b, i+1, args...)
					report(name, output, seconds)
				}
			}
		})
	}
}
