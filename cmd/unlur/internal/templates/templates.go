// Package templates is the command `unlur templates`.
package templates

import (
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/template"
	"unlur/internal/table"
)

// Command returns the command with its subcommands.
func Command() *cobra.Command {
	cmd := &cobra.Command{Use: "templates", Short: "Check and find edge templates, and list Unlur's own"}
	cmd.AddCommand(checkCommand(), findCommand(), catalogueCommand(), pitfallsCommand())
	return cmd
}

func addTimeout(cmd *cobra.Command, timeout *time.Duration, what string) {
	cli.AddTimeoutFlag(cmd, timeout, "give up on "+what+" after this `DURATION`, such as 30s or 2h")
}

func addSeed(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1,
		"the seed `N` for the sample of a strategy that is too large to replay whole")
}

// replayColumns are the fields that say how a row's strategy was checked.
func replayColumns() []string { return []string{"replay", "replay_games", "replay_seed"} }

// addReplay sets the fields of a replay under the given name. A sample also gives its seed.
func addReplay(values table.Values, name string, r template.Replay, seed uint64) {
	values[name] = table.Verbatim(r.Coverage.String())
	if r.Coverage != template.NotReplayed {
		values[name+"_games"] = table.Int(r.Games)
	}
	if r.Coverage == template.Sampled {
		values["replay_seed"] = table.Int(seed)
	}
}

// countNodes shows the progress of the search that gets the options, until stop is called.
func countNodes(options *template.Options) (stop func()) {
	var nodes atomic.Uint64
	options.Progress = nodes.Store
	return cli.StartProgress("", 0, nodes.Load).Stop
}

// templateRow returns a row that describes t, on the Hex board that names its cells.
func templateRow(t template.Template, marks map[game.Cell]rune) table.Row {
	return table.Row{Board: t.Board(), Diagram: t.Diagram(marks), Values: table.Values{
		"shape":       table.Verbatim(t.String()),
		"empty_cells": table.Int(t.Carrier().Len()),
	}}
}

// unfinished is the last row of a list that a search had no time to complete.
func unfinished(b *game.Board) table.Row {
	return table.Row{Board: b, Values: table.Values{
		"result": table.Verbatim("unknown"),
		"note":   table.Verbatim("the search was cut short: there may be more"),
	}}
}
