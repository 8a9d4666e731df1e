package serve

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"
)

func TestCommandServesOnLoopbackUntilItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	launch := func(out io.Writer, args ...string) error {
		cmd := Command()
		cmd.SetArgs(append(args, "--memory", "32MB"))
		cmd.SetOut(out)
		cmd.SetErr(io.Discard)
		return cmd.ExecuteContext(ctx)
	}
	printed, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- launch(out, "--listen", ":0", "--game", "hex", "--size", "5x3", "--timeout", "7s")
		out.Close()
	}()
	address, _ := bufio.NewReader(printed).ReadString('\n')
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("the address is %q: %v", address, <-ended)
	}
	s := site{T: t, url: strings.TrimSuffix(address, "/\n")}
	if v := get[view](s, "/api/position?"); v.Link.Size != "5x3" || v.MaxSeconds != 7 {
		t.Errorf("got size %s and %g seconds, want 5x3 and 7", v.Link.Size, v.MaxSeconds)
	}
	if err := launch(io.Discard, "--listen", strings.TrimPrefix(s.url, "http://")); err == nil ||
		!strings.Contains(err.Error(), "--listen") {
		t.Errorf("a second server on the port: got %v", err)
	}
	cancel()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
