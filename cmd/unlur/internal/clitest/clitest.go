// Package clitest runs a command package's testscript files against a program
// that has only that package's commands:
//
//	func TestMain(m *testing.M)    { clitest.Main(m, solve.Command) }
//	func TestScripts(t *testing.T) { clitest.Run(t) }
//
// The scripts are testdata/*.txtar. Beside testscript's own commands they have:
//
//	unlur ARGS...           run the program; "! unlur" expects any failure
//	exits CODE unlur ARGS   run it and expect exactly that exit code
//	await FILE              wait until a program in the background has written the file
//
// UPDATE_SCRIPTS=1 in the environment rewrites the files that cmp compares with.
package clitest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
)

// Main is the body of TestMain.
func Main(m *testing.M, commands ...func() *cobra.Command) {
	testscript.Main(m, map[string]func(){"unlur": func() {
		var built []*cobra.Command
		for _, command := range commands {
			built = append(built, command())
		}
		os.Exit(cli.Main(cli.Group{Title: "Commands", Commands: built}))
	}})
}

// Run runs the scripts. Each env is a NAME=value for them.
func Run(t *testing.T, env ...string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await": await},
		Setup: func(e *testscript.Env) error {
			// The race detector otherwise sleeps for a second at every exit.
			e.Vars = append(append(e.Vars, "GORACE=atexit_sleep_ms=0"), env...)
			e.Setenv("XDG_CACHE_HOME", filepath.Join(e.WorkDir, ".cache"))
			return nil
		},
	})
}

func await(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: await FILE")
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if _, err := os.Stat(ts.MkAbs(args[0])); err == nil {
			return
		}
	}
	ts.Fatalf("%s was never written", args[0])
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
