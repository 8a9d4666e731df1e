package cli

import (
	"bytes"
	"io"
	"os"
	"slices"
	"time"
)

const (
	// pipePatience is how long a reader may leave the output waiting once SIGTERM has come.
	pipePatience = 2 * time.Second
	// pipeChunk is the most bytes that a reader must take within that time.
	pipeChunk = 32 << 10
)

// A stoppablePipe is an output whose reader may have stopped reading. No signal
// ends a write to it, so that is left to a goroutine, which can be given up.
type stoppablePipe struct {
	out        io.Writer
	terminated <-chan struct{}
	patience   time.Duration
	err        error
}

// standardOutput returns an output that does not hold the program up for long once terminated is closed.
func standardOutput(terminated <-chan struct{}) io.Writer {
	if info, err := os.Stdout.Stat(); err != nil || info.Mode()&(os.ModeNamedPipe|os.ModeSocket) == 0 {
		return os.Stdout
	}
	return &stoppablePipe{out: os.Stdout, terminated: terminated, patience: pipePatience}
}

func (s *stoppablePipe) Write(p []byte) (n int, err error) {
	for chunk := range slices.Chunk(p, pipeChunk) {
		if s.err == nil {
			s.err = s.write(bytes.Clone(chunk))
		}
		if s.err != nil {
			return n, s.err
		}
		n += len(chunk)
	}
	return n, nil
}

func (s *stoppablePipe) write(chunk []byte) error {
	done := make(chan error, 1)
	go func() {
		_, err := s.out.Write(chunk)
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-s.terminated:
	}
	select {
	case err := <-done:
		return err
	case <-time.After(s.patience):
		return Stopped("nothing reads the output, so the rest of it is left out")
	}
}
