package cluster

import (
	"io"
	"strings"
	"testing"
	"time"

	"unlur/experiments/batch"
	"unlur/solver/split"
)

func TestAnOpeningHasNoEstimateBeforeItsPlanHasOne(t *testing.T) {
	log := NewPlanLog(io.Discard)
	status := batch.Status{Threads: 2, Progress: split.Progress{Nodes: 1000, Left: 500}}
	now := log.logged.Add(10 * time.Second)
	if line := log.line(status, now); strings.Contains(line, "guess") {
		t.Errorf("with only the running contracts known: %s", line)
	}
	log.ExpectLater(5500)
	const want = "a rough guess at the work left if the plan holds: 60 s"
	if line := log.line(status, now); !strings.HasSuffix(line, want) {
		t.Errorf("got %q, want it to end in %q", line, want)
	}
}
