// Package peer runs other programs and talks to them in lines, by GTP or otherwise.
package peer

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	// Patience is the time for a command that does not search, start-up included.
	Patience = time.Minute
	// exitTimeout is the wait for a program's standard error and exit status.
	exitTimeout = time.Second
	// quitTimeout is the wait for a program that was asked to end.
	quitTimeout = 5 * time.Second
)

// ErrTimeUp is the cause with which a context of [Within] ends.
var ErrTimeUp = errors.New("no answer in time")

// A Program is started when needed. Its Role names it in errors.
type Program struct {
	Role, Path string
	Args       []string

	process *process // nil when none runs
}

type process struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *os.File
	lines   chan string // closed when the output ends
	readErr error       // why it ended
	stopped chan struct{}
	exited  chan struct{}
	exitErr error
	stderr  tail
	busy    bool // with a question whose answer was not waited for
}

// Start runs the program unless it runs already, and reports whether it did. The caller must stop it.
func (p *Program) Start() (bool, error) {
	if p.process != nil {
		return false, nil
	}
	// A pipe of our own stays readable after the program's exit, which the one of exec.Cmd does not.
	out, childOut, err := os.Pipe()
	if err != nil {
		return false, err
	}
	defer childOut.Close()
	cmd := exec.Command(p.Path, p.Args...) //nolint:noctx // it outlives a context, to be asked to quit
	child := &process{
		cmd: cmd, out: out, lines: make(chan string), stopped: make(chan struct{}), exited: make(chan struct{}),
	}
	cmd.SysProcAttr = ownGroup()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childOut, &child.stderr, exitTimeout
	child.in, err = cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return false, errors.Join(fmt.Errorf("cannot start the %s: %w", p.Role, err), out.Close())
	}
	go func() {
		child.exitErr = cmd.Wait()
		close(child.exited)
	}()
	go child.read()
	p.process = child
	return true, nil
}

func (c *process) read() {
	defer close(c.lines)
	scanner := bufio.NewScanner(c.out)
	for scanner.Scan() {
		select {
		case c.lines <- strings.TrimSpace(scanner.Text()):
		case <-c.stopped:
			return
		}
	}
	c.readErr = scanner.Err()
}

// Stop kills the process, if one runs, with those that it has started.
func (p *Program) Stop() {
	if c := p.process; c != nil {
		_ = killGroup(c.cmd.Process) // which fails if all have ended
		<-c.exited
		close(c.stopped)
		_ = c.out.Close() // only read from
		p.process = nil
	}
}

// end sends some last lines, closes the input, and gives the process time to exit before it is stopped.
// If it did exit, end returns its processor time with that of the children that it waited for.
func (p *Program) end(lastLines string) (cpuTime time.Duration, exited bool) {
	c := p.process
	if c == nil {
		return 0, false
	}
	defer p.Stop()
	// Both fail if it has exited already.
	_, _ = fmt.Fprintln(c.in, lastLines)
	_ = c.in.Close()
	go func() {
		for range c.lines { //nolint:revive // its last output must not hold it up
		}
	}()
	select {
	case <-c.exited:
		return c.cmd.ProcessState.UserTime() + c.cmd.ProcessState.SystemTime(), true
	case <-time.After(quitTimeout):
		return 0, false
	}
}

// Within returns a context that ends with ErrTimeUp after the limit, or never if that is zero.
func Within(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, limit, ErrTimeUp)
}

// Ask sends a line, and returns the next line that is not blank.
func (p *Program) Ask(ctx context.Context, question string) (string, error) {
	// A program that has died fails this write, and the reading then tells why.
	_, _ = fmt.Fprintln(p.process.in, question)
	for {
		if line, err := p.next(ctx); line != "" || err != nil {
			return line, err
		}
	}
}

func (p *Program) next(ctx context.Context) (string, error) {
	select {
	case line, ok := <-p.process.lines:
		if !ok {
			return "", p.process.whyEnded()
		}
		return line, nil
	case <-ctx.Done():
		p.process.busy = true
		return "", context.Cause(ctx)
	}
}

func (c *process) whyEnded() error {
	if errors.Is(c.readErr, bufio.ErrTooLong) {
		return fmt.Errorf("it wrote a line of over %d bytes", bufio.MaxScanTokenSize)
	}
	select {
	case <-c.exited:
	case <-time.After(2 * exitTimeout):
		return errors.New("it closed its output")
	}
	why := "it exited"
	if c.exitErr != nil {
		why += fmt.Sprintf(" (%v)", c.exitErr)
	}
	if words := strings.TrimSpace(string(c.stderr)); words != "" {
		why += fmt.Sprintf(" after writing %q", words)
	}
	return errors.New(why)
}

// Failed says which question a program got wrong.
func (p *Program) Failed(question string, err error) error {
	return fmt.Errorf("the %s %s failed at %q: %w", p.Role, p.Path, question, err)
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const keep = 200
	*t = append(*t, data...)
	*t = (*t)[max(0, len(*t)-keep):]
	return len(data), nil
}
