package split_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/split"
)

var (
	contracts = flag.String("contracts", "b2,b4,f2",
		"the contracts of side 4 to simulate, with spaces between, or with + between those that run side by side")
	workerCounts = flag.String("workers", "16 64", "the numbers of workers to simulate")
)

// BenchmarkSimulation compares a plain solve on one thread with a [simulation] of many workers. It uses one core.
// It also reports how far off the estimate of the work left was, as a factor: its median and its 80th percentile
// over each twentieth of the run, and the same for the guess that the proof is half done.
func BenchmarkSimulation(b *testing.B) {
	for stones := range strings.FieldsSeq(*contracts) {
		var positions []game.Position
		var winners []game.Outcome
		var nodes uint64
		s, err := solver.New(solver.Config{Threads: 1})
		must(b, err)
		took := timed(func() {
			for contract := range strings.SplitSeq(stones, "+") {
				p := gametest.Contract(b, 4, contract)
				alone, err := s.Solve(b.Context(), p)
				must(b, err)
				positions, winners, nodes = append(positions, p), append(winners, alone.Winner), nodes+alone.Nodes
			}
		})
		must(b, s.Close())
		for count := range strings.FieldsSeq(*workerCounts) {
			workers, err := strconv.Atoi(count)
			must(b, err)
			b.Run(fmt.Sprintf("%.20s/%d", stones, workers), func(b *testing.B) {
				for b.Loop() {
					s, seen := newSimulation(b, split.Config{}, workers, 128<<20), []split.Progress(nil)
					s.observe = func() {
						if len(seen) == 0 || s.coordinator.Nodes() > seen[len(seen)-1].Nodes*51/50 {
							seen = append(seen, s.coordinator.Progress())
						}
					}
					for i, p := range s.proveAll(positions, split.Limits{}, noEnd) {
						if r, _ := p.Result(); r.Winner != winners[i] {
							b.Fatalf("%s: got %s, want %s", positions[i], r.Winner, winners[i])
						}
					}
					total := s.coordinator.Nodes()
					s.close()
					b.ReportMetric(took.Seconds(), "s/plain")
					b.ReportMetric(s.now.Seconds(), "s/simulated")
					b.ReportMetric(took.Seconds()/s.now.Seconds(), "speed-up")
					b.ReportMetric(float64(total)/float64(nodes), "nodes/plain")
					b.ReportMetric(s.working.Seconds()/s.now.Seconds()/float64(workers), "workers-busy")
					b.ReportMetric(s.coordinating.Seconds()/s.now.Seconds(), "coordinator-busy")
					reportErrors(b, "left", seen, total, func(p split.Progress) float64 { return p.Left })
					asMuchAgain := func(p split.Progress) float64 { return float64(p.Nodes) }
					reportErrors(b, "half-done", seen, total, asMuchAgain)
				}
			})
		}
	}
}

func reportErrors(
	b *testing.B, name string, seen []split.Progress, total uint64, estimate func(split.Progress) float64,
) {
	var factors []float64
	for _, p := range seen {
		if p.Nodes < total && p.Nodes > total*uint64(len(factors)+1)/20 {
			ratio := max(1, estimate(p)) / float64(total-p.Nodes)
			factors = append(factors, math.Max(ratio, 1/ratio))
		}
	}
	if slices.Sort(factors); len(factors) > 0 {
		b.ReportMetric(factors[len(factors)/2], name+"-median")
		b.ReportMetric(factors[len(factors)*4/5], name+"-80%")
	}
}
