package cli

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestTheBarTakesItsRatesOverTheWholeRun(t *testing.T) {
	for _, c := range []struct {
		what               string
		done, total, nodes int64
		elapsed            time.Duration
		want               string
	}{
		{"games", 30, 120, 25_000, 10 * time.Second, `25% \|█+ +\| \(30/120\) +games, 30s left, 3/s, nodes 2.5k/s`},
		{"games", 1, 4, 0, 2 * time.Hour, `\(1/4\) +games, 6h0m0s left, 0.5/h`},
		{"games", 4, 4, 0, time.Second, `100% .*\(4/4\) +games, 1s so far, 4/s`},
		{"games", 5, 0, 0, time.Minute, `\(5\) +games, 1m0s so far, 5.0/min`},
		{"", 0, 0, 1200, time.Second, `\(1200\) +nodes, 1s so far, 1.2k/s`},
	} {
		var out strings.Builder
		drawBar(&out, c.what, c.done, c.total, c.nodes, c.elapsed)
		if !regexp.MustCompile(c.want).MatchString(out.String()) {
			t.Errorf("got %q, want %s", &out, c.want)
		}
	}
}
