package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// redrawEvery is also the time before a bar first shows, so that quick commands have none.
const redrawEvery = 250 * time.Millisecond

// screen lets results and the bar share a terminal.
var screen struct {
	sync.Mutex
	hasBar bool
}

// A sharedScreen is an output that wipes the bar before it prints.
type sharedScreen struct{ io.Writer }

func (s sharedScreen) Write(p []byte) (int, error) {
	screen.Lock()
	defer screen.Unlock()
	wipeBar()
	n, err := s.Writer.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		err = errReaderGone
	}
	return n, err
}

// errReaderGone ends a command whose output pipe was closed by its reader, such as head.
var errReaderGone = errors.New("the output was closed")

// wipeBar clears the bar's line. The caller holds the screen.
func wipeBar() {
	if screen.hasBar {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	screen.hasBar = false
}

// A Progress is a bar on standard error with the rate and the time left. It
// shows only on a terminal, and makes way for what a command prints through
// cmd.OutOrStdout and cmd.ErrOrStderr. Any goroutine may call its methods.
type Progress struct {
	done, total atomic.Int64
	stop        func()
}

// StartProgress starts a bar over total things, named in the plural by what. A
// total of 0 is not known. If nodes is not nil, the bar also shows its rate: pass
// a solver's Nodes method. A single search has a blank what, and counts its nodes.
// The caller must call Stop.
func StartProgress(what string, total int, nodes func() uint64) *Progress {
	p := &Progress{stop: func() {}}
	p.total.Store(int64(total))
	if !showsProgress() {
		return p
	}
	quit := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { p.draw(what, nodes, quit) })
	p.stop = sync.OnceFunc(func() {
		close(quit)
		drawing.Wait()
	})
	return p
}

func showsProgress() bool {
	return term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"
}

// Add counts n more things as done.
func (p *Progress) Add(n int) { p.done.Add(int64(n)) }

// Set says how many things are done, and of how many.
func (p *Progress) Set(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// Stop removes the bar.
func (p *Progress) Stop() { p.stop() }

func (p *Progress) draw(what string, nodes func() uint64, quit <-chan struct{}) {
	if nodes == nil {
		nodes = func() uint64 { return 0 }
	}
	start, before, ticker := time.Now(), nodes(), time.NewTicker(redrawEvery)
	defer ticker.Stop()
	for running := true; running; {
		select {
		case <-quit:
			running = false
		case <-ticker.C:
		}
		screen.Lock()
		if running {
			drawBar(os.Stderr, what, p.done.Load(), p.total.Load(), int64(nodes()-before), time.Since(start))
			screen.hasBar = true
		} else {
			wipeBar()
		}
		screen.Unlock()
	}
}

// drawBar draws the bar over the last one. The rates and the time left are ours, and are taken over the whole run.
// The library's follow the last few seconds, which predict little where positions differ by orders of magnitude.
func drawBar(out io.Writer, what string, done, total, nodes int64, elapsed time.Duration) {
	if what == "" {
		what, done, nodes = "nodes", nodes, 0
	}
	label := []string{what, elapsed.Round(time.Second).String() + " so far"}
	if done > 0 && total > done {
		left := time.Duration(min(float64(elapsed)*float64(total-done)/float64(done), 1<<62))
		label[1] = left.Round(time.Second).String() + " left"
	}
	if done > 0 {
		label = append(label, rate(float64(done), elapsed))
	}
	if nodes > 0 {
		label = append(label, "nodes "+rate(float64(nodes), elapsed))
	}
	if total == 0 || done > total {
		total = -1
	}
	_ = progressbar.NewOptions64(total, // It fails only on a write.
		progressbar.OptionSetWriter(out), progressbar.OptionUseANSICodes(true),
		progressbar.OptionShowCount(), progressbar.OptionShowTotalBytes(total > 0),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionSetDescription(strings.Join(label, ", ")), progressbar.OptionShowDescriptionAtLineEnd(),
	).Set64(done)
}

func rate(count float64, elapsed time.Duration) string {
	switch perSecond := count / elapsed.Seconds(); {
	case perSecond >= 1:
		return strings.ReplaceAll(humanize.SIWithDigits(perSecond, 1, "/s"), " ", "")
	case perSecond*60 >= 1:
		return fmt.Sprintf("%.1f/min", perSecond*60)
	default:
		return fmt.Sprintf("%.1f/h", perSecond*3600)
	}
}
