package cli

import (
	"errors"
	"io"
	"testing"
	"time"
)

func TestSIGTERMEndsAWriteThatNobodyReads(t *testing.T) {
	r, w := io.Pipe()
	defer r.Close()
	terminated := make(chan struct{})
	pipe := &stoppablePipe{out: w, terminated: terminated, patience: time.Millisecond}
	go func() {
		_, _ = io.CopyN(io.Discard, r, pipeChunk+1)
		close(terminated)
	}()
	if n, err := pipe.Write(make([]byte, 3*pipeChunk)); n > pipeChunk || !errors.Is(err, ErrInterrupted) {
		t.Errorf("wrote %d bytes, with the error %v", n, err)
	}
}
