package cluster

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"unlur/experiments/batch"
)

const (
	// A line follows the last after a tenth of the run so far, within these bounds.
	shortestPause = 10 * time.Second
	longestPause  = 10 * time.Minute
)

// A Log prints the progress of a long proof.
type Log struct {
	out             io.Writer
	started, logged time.Time
	before          uint64 // nodes, at the last line
	later           atomic.Uint64
	laterUnknown    atomic.Bool
	scope           string // what the estimate is of
}

// NewLog starts the log of one position's proof.
func NewLog(out io.Writer) *Log {
	return &Log{out: out, started: time.Now(), logged: time.Now(), scope: "the work left"}
}

// NewPlanLog starts the log of an opening. Its estimate is of the present plan, which any contract may upset.
// It gives none before the first call of [Log.ExpectLater].
func NewPlanLog(out io.Writer) *Log {
	l := NewLog(out)
	l.scope = "the work left if the plan holds"
	l.laterUnknown.Store(true)
	return l
}

// ExpectLater sets the nodes that are expected of positions that have not been started.
func (l *Log) ExpectLater(nodes uint64) {
	l.later.Store(nodes)
	l.laterUnknown.Store(false)
}

func (l *Log) print(s batch.Status) {
	now := time.Now()
	if now.Sub(l.logged) >= min(max(now.Sub(l.started)/10, shortestPause), longestPause) {
		fmt.Fprintln(l.out, l.line(s, now))
		l.logged, l.before = now, s.Nodes
	}
}

func (l *Log) line(s batch.Status, now time.Time) string {
	line := fmt.Sprintf("%s: %d threads, %s nodes, %s lemmas",
		now.Sub(l.started).Round(time.Second), s.Threads, count(s.Nodes), count(s.Lemmas))
	if s.PartBytes > 0 {
		line += ", " + humanize.Bytes(uint64(s.PartBytes)) + " of parts"
	}
	if s.Threads == 0 {
		return line + "; waiting for a worker"
	}
	left, rate := s.Left+float64(l.later.Load()), float64(s.Nodes-l.before)/now.Sub(l.logged).Seconds()
	if left == 0 || rate == 0 || l.laterUnknown.Load() {
		return line
	}
	return fmt.Sprintf("%s; a rough guess at %s: %s", line, l.scope, span(left/rate))
}

func count(n uint64) string { return humanize.Comma(int64(n)) }

// span writes a number of seconds in the unit that suits it.
func span(seconds float64) string {
	const minute, hour, day = 60, 3600, 86400
	switch {
	case seconds < 2*minute:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 2*hour:
		return fmt.Sprintf("%.0f min", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.0f h", seconds/hour)
	}
	return fmt.Sprintf("%.0f days", seconds/day)
}
