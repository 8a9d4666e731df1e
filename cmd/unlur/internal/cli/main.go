// Package cli gives the commands what they share: flags, exit codes, Ctrl-C, input
// and output tables, and the progress bar.
//
// A command is a package with a function Command() *cobra.Command. It adds the
// groups of flags that it takes, and does its work in RunE, under cmd.Context():
//
//	cmd := &cobra.Command{Use: "example", Args: cobra.NoArgs}
//	boards, search := cli.AddBoardFlags(cmd), cli.AddSearchFlags(cmd)
//	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
//		b, err := boards.Board()
//		if err != nil {
//			return err
//		}
//		return search.WithSolver(func(s *solver.Solver) error {
//			out := cli.Output(cmd, "winner")
//			...
//			return out.Close()
//		})
//	}
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"unlur/internal/table"
)

// The exit codes.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitBrokenPipe  = 141
)

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usage marks an error as a mistake on the command line, which exits with 2. Any
// other error from RunE exits with 1. Usage(nil) is nil.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Usagef is [Usage] of a formatted error.
func Usagef(format string, args ...any) error { return Usage(fmt.Errorf(format, args...)) }

// ErrInterrupted is the cause with which Ctrl-C or SIGTERM ends a command's context.
var ErrInterrupted = errors.New("interrupted")

// A Group is some commands that the help lists under one title, in their order.
type Group struct {
	Title    string
	Commands []*cobra.Command
}

// Main runs the program with the given commands, and returns its exit code.
//
// The first Ctrl-C or SIGTERM ends the context, and a second ends the process. A
// command that was cut short returns the context's error, which exits with 130.
// One for which that is the normal end, such as a server, returns nil.
func Main(groups ...Group) int {
	root := &cobra.Command{
		Use:           "unlur",
		Short:         "Solve and study the connection games Unlur and Hex",
		Version:       Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().Var(new(table.Format), "format", "output format: text, json, csv, tsv or latex")
	ctx, terminated := interruptible()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	columns := &columnChoice{started: time.Now(), stop: stop}
	root.PersistentFlags().Var(columns, "columns", "print only the columns with these `NAMES`, such as contract,winner")
	root.SetOut(sharedScreen{standardOutput(terminated)})
	root.SetErr(sharedScreen{os.Stderr})
	addGroups(root, groups)
	started := false
	noteStart(root, &started)

	cmd, err := root.ExecuteContextC(ctx)
	if started {
		err = columns.outcome(err)
	}
	if err == nil {
		return 0
	}
	if errors.Is(err, errReaderGone) && !strings.Contains(err.Error(), "\n") { // and no other error is joined to it
		return exitBrokenPipe
	}
	root.PrintErrf("unlur: %v\n", describe(err))
	if _, usage := errors.AsType[usageError](err); usage || !started {
		root.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, ErrInterrupted) {
		return exitInterrupted
	}
	return exitFailed
}

// addGroups adds the commands. Cobra's own, help and completion, join the last group.
func addGroups(root *cobra.Command, groups []Group) {
	cobra.EnableCommandSorting = false
	for _, group := range groups {
		root.AddGroup(&cobra.Group{ID: group.Title, Title: group.Title + ":"})
		root.SetHelpCommandGroupID(group.Title)
		root.SetCompletionCommandGroupID(group.Title)
		for _, cmd := range group.Commands {
			cmd.GroupID = group.Title
			root.AddCommand(cmd)
		}
	}
}

// describe returns an error's text without the terminal controls that a file may have put in it.
func describe(err error) string {
	if err.Error() == context.Canceled.Error() {
		return ErrInterrupted.Error()
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && !unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, err.Error())
}

// noteStart makes every command below parent set *started when its work begins.
// Cobra's own errors come before that, and are all usage errors.
func noteStart(parent *cobra.Command, started *bool) {
	for _, cmd := range parent.Commands() {
		noteStart(cmd, started)
		if run := cmd.RunE; run != nil {
			cmd.RunE = func(cmd *cobra.Command, args []string) error {
				*started = true
				cmd.SetOut(Choosing(cmd, cmd.OutOrStdout()))
				return run(cmd, args)
			}
		} else if cmd.Run == nil {
			// Left alone, a group of commands answers a mistyped one with its help and exit code 0.
			cmd.Args = cobra.NoArgs
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

// interruptible returns a context that the first signal ends, and a channel that is closed if that is SIGTERM.
func interruptible() (context.Context, <-chan struct{}) {
	terminated := make(chan struct{})
	ctx, cancel := context.WithCancelCause(context.Background())
	// A closed pipe then fails a write, and no longer kills the process before its database is closed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if <-signals == syscall.SIGTERM {
			close(terminated)
		}
		cancel(ErrInterrupted)
		// Programs such as timeout signal the process and then its group, which is one request and not two.
		time.Sleep(time.Second / 2)
		signal.Stop(signals)
	}()
	return ctx, terminated
}
