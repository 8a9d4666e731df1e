package batch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestKillingAnyProcessStillEndsInACertificate(t *testing.T) {
	t.Parallel()
	serverDir, db, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "contract.proof")
	hub, port := startServer(t, serverDir, "-1")
	url := "nats://127.0.0.1:" + port
	solveArgs := []string{
		"solve", "--size", "4", "--contract", "b2,d4", "--nats", url, "--no-work", "--lease", "1s",
		"--db", db, "--proof", file, "--memory", "32MB",
	}
	workerArgs := []string{"worker", "--nats", url, "--threads", "1", "--memory", "32MB"}

	coordinator, worker := start(t, solveArgs...), start(t, workerArgs...)
	var size int64
	awaitPart := func() {
		before := size
		coordinator.await(func() bool {
			if info, err := os.Stat(filepath.Join(db, "proofs", "unlur-4-standard.parts")); err == nil {
				size = info.Size()
			}
			return size > before+100
		})
	}
	awaitPart()
	worker.kill()
	start(t, workerArgs...)
	awaitPart()
	coordinator.kill()
	coordinator = start(t, solveArgs...)
	size += 2000 // An answer that the server had kept does not show that the new coordinator is at work.
	awaitPart()
	hub.kill()
	if _, err := os.Stat(file); err == nil {
		t.Log("the proof has ended before the server was killed")
	}
	startServer(t, serverDir, port)

	coordinator.output(t)
	got := start(t, "verify", file, "--format", "json").output(t)
	if !strings.Contains(got, `"winner":"white"`) || !strings.Contains(got, `"format":4`) {
		t.Errorf("got %s", got)
	}
}

func TestSolveAndOpeningAnswerAsWithoutAServer(t *testing.T) {
	t.Parallel()
	_, port := startServer(t, t.TempDir(), "-1")
	file := filepath.Join(t.TempDir(), "opening.proof")
	for _, c := range []struct{ args, want string }{
		{"opening --size 3 --proof " + file, `"winner_seat":1`},
		{"opening --game hex --size 4", `"winner_seat":1`},
		{"solve --size 3 --contract b2,c3 --all-moves", `"winner":"white"`},
		{"solve --size 5 --contract e5,b2 --timeout 300ms", `"winner":"unknown"`},
	} {
		args := append(strings.Fields(c.args), "--format", "json", "--memory", "32MB", "--nats", "127.0.0.1:"+port)
		p := start(t, args...)
		if p.wait(t); !strings.Contains(p.stdout.String(), c.want) {
			t.Errorf("%s: got %s%s, want %s", c.args, &p.stdout, &p.stderr, c.want)
		}
	}
	if got := start(t, "verify", file, "--format", "json").output(t); !strings.Contains(got, `"winner_seat":1`) {
		t.Errorf("got %s", got)
	}
	for args, want := range map[string]string{
		"solve --size 3 --no-work": "--no-work needs --nats",
		"solve --size 3 --fresh":   "need --nats",
	} {
		p := start(t, strings.Fields(args)...)
		if p.wait(t); p.ProcessState.ExitCode() != 2 || !strings.Contains(p.stderr.String(), want) {
			t.Errorf("%s: %s, want a usage error with %q: %s", args, p.ProcessState, want, &p.stderr)
		}
	}
}
