package bench

import (
	"cmp"
	"embed"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/internal/table"
)

//go:embed suites
var suites embed.FS

func suiteNames() []string { return []string{"default", "side4", "hard", "hex6", "hex7"} }

// A task is a position to solve.
type task struct {
	game.Position
	number   int          // among the rows, from 1
	expected game.Outcome // [game.Unknown] if the file does not say
}

// A badRow is a row of a file that names no position.
type badRow struct {
	line int
	err  error
}

// tasks returns the positions of --positions or of the suite.
func (f *flags) tasks(cmd *cobra.Command) (tasks []task, bad []badRow, err error) {
	columns := cli.PositionColumns()
	columns.Optional = append(columns.Optional, "winner")
	read := func(r *table.Reader) error {
		if err := f.boards.CheckTable(r); err != nil {
			return err
		}
		for row := range r.All() {
			t, err := f.taskOf(row)
			t.number = len(tasks) + len(bad) + 1
			if err != nil {
				bad = append(bad, badRow{row.Line, err})
			} else {
				tasks = append(tasks, t)
			}
		}
		return nil
	}
	if f.positions != "" {
		if err = cli.ReadTable(cmd, f.positions, columns, read); err == nil && len(tasks)+len(bad) == 0 {
			err = fmt.Errorf("%s has no positions", f.positions)
		}
		return tasks, bad, err
	}
	file, err := suites.Open("suites/" + f.suiteName() + ".tsv")
	if err != nil {
		return nil, nil, cli.Usagef("unknown suite %q: use %s", f.suite, strings.Join(suiteNames(), ", "))
	}
	defer file.Close()
	r, err := table.NewReader(file, columns)
	if err == nil {
		err = read(r)
	}
	return tasks, bad, err
}

func (f *flags) suiteName() string {
	name := "default"
	if f.peer != "" {
		name = "hex6"
	} else if f.baseline != "" {
		name = "side4"
	}
	return cmp.Or(strings.ToLower(f.suite), name)
}

func (f *flags) taskOf(row table.Record) (t task, err error) {
	t.Position, err = f.boards.PositionOf(row)
	if winner := row.Get("winner"); err == nil && winner != "" && winner != "-" {
		t.expected, err = game.ParseOutcome(winner)
	}
	return t, err
}

// checkTasks refuses positions that the other program's protocol cannot state.
func (f *flags) checkTasks(tasks []task) error {
	for _, t := range tasks {
		if f.peer != "" && t.Board.Kind() != game.Hex {
			return cli.Usagef("--peer plays Hex, and position %d is on %s", t.number, t.Board)
		}
		if f.baseline != "" && t.Board != tasks[0].Board {
			return cli.Usagef("--baseline is not told the board, so all positions need the same one: "+
				"the first is on %s, and position %d on %s", tasks[0].Board, t.number, t.Board)
		}
	}
	return nil
}
