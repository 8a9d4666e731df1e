package solve_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"unlur/cmd/unlur/internal/clitest"
	"unlur/cmd/unlur/internal/solve"
)

func TestMain(m *testing.M)    { clitest.Main(m, solve.Command) }
func TestScripts(t *testing.T) { clitest.Run(t) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A session is a run of solve that reads positions from a pipe.
type session struct {
	*exec.Cmd
	in     io.Writer
	out    io.ReadCloser
	rows   *bufio.Reader
	errors strings.Builder
}

func start(t *testing.T, args ...string) *session {
	args = append([]string{"solve", "--positions", "-", "--format", "json"}, args...)
	s := &session{Cmd: exec.CommandContext(t.Context(), "unlur", args...)}
	var err error
	s.in, err = s.StdinPipe()
	check(t, err)
	s.out, err = s.StdoutPipe()
	check(t, err)
	s.rows, s.Stderr = bufio.NewReader(s.out), &s.errors
	check(t, s.Start())
	s.send(t, "size;black;white;to_move")
	return s
}

func (s *session) send(t *testing.T, line string) {
	_, err := fmt.Fprintln(s.in, line)
	check(t, err)
}

func (s *session) winner(t *testing.T) string {
	line, err := s.rows.ReadBytes('\n')
	check(t, err)
	var row struct{ Winner string }
	check(t, json.Unmarshal(line, &row))
	return row.Winner
}

func (s *session) exitCode() int {
	_ = s.Wait() // the code says it all
	return s.ProcessState.ExitCode()
}

func TestRowsAreAnsweredWhileTheInputIsOpenAndCtrlCEndsTheWait(t *testing.T) {
	s := start(t)
	s.send(t, "2;-;-;white")
	if got := s.winner(t); got != "white" {
		t.Errorf("the winner is %s", got)
	}
	check(t, s.Process.Signal(os.Interrupt))
	if code := s.exitCode(); code != 130 || s.errors.String() != "unlur: interrupted\n" {
		t.Errorf("exit code %d, %q", code, s.errors.String())
	}
}

func TestCtrlCEndsASearchAndKeepsWhatIsProved(t *testing.T) {
	const endgame = "3;a1,a2,c3,d3;c2,c5,e1;black"
	db := t.TempDir()
	s := start(t, "--db", db, "--algo", "plain", "--threads", "2")
	s.send(t, endgame+"\n5;-;-;white")
	if got := s.winner(t); got != "black" {
		t.Errorf("the winner is %s", got)
	}
	second, err := exec.CommandContext(t.Context(), "unlur", "solve", "--size", "2", "--db", db).CombinedOutput()
	if err == nil || !strings.Contains(string(second), "locked") {
		t.Errorf("a second process on the directory: %v, %s", err, second)
	}
	check(t, s.Process.Signal(os.Interrupt))
	if code := s.exitCode(); code != 130 {
		t.Errorf("exit code %d, %q", code, s.errors.String())
	}

	// With no time to search, only the directory can know the answer.
	s = start(t, "--db", db, "--algo", "plain", "--timeout", "1ns")
	s.send(t, endgame)
	if got := s.winner(t); got != "black" {
		t.Errorf("from the directory the winner is %s", got)
	}
	check(t, s.Process.Signal(os.Interrupt))
	s.exitCode()
}

func TestAClosedOutputEndsTheRunQuietly(t *testing.T) {
	s := start(t)
	check(t, s.out.Close())
	s.send(t, "2;-;-;white")
	if code := s.exitCode(); code != 141 || s.errors.Len() > 0 {
		t.Errorf("exit code %d, %q", code, s.errors.String())
	}
}
