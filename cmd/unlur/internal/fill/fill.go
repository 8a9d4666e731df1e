// Package fill is the fill command, which counts full boards and checks that each has a shape.
package fill

import (
	"cmp"
	"errors"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/fill"
	"unlur/internal/table"
)

// A method is a value of --method.
type method string

const (
	enumerate method = "enumerate"
	count     method = "count"
	check     method = "check"
)

// maxCountedWidth is the longest row that is counted by default: that of side 6.
const maxCountedWidth = 11

type command struct {
	*cobra.Command
	boards       *cli.BoardFlags
	search       *cli.SearchFlags
	grid, method string
}

// Command returns the fill command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "fill",
		Short: "Count full boards, and check that each has a shape",
		Long: `Count the full boards, and check the fill theorem: on each, some colour has a line
or a Y (in Hex: a connection). Every figure is exact. The methods are

  enumerate  count the boards one by one, up to 20 cells (the default to side 3)
  count      count them by a sweep over frontier states (the default to side 6)
  check      check only the theorem, by one sweep (the default for sides 7 and 8)

With --rules no-foul it also shows a drawn board. If the theorem fails, as it does
with --grid square, it shows a counterexample and exits with 1.`,
		Example: `  unlur fill --size 4
  unlur fill --size 8 --timeout 10m
  unlur fill --size 3 --rules no-foul
  unlur fill --game hex --size 7
  unlur fill --game hex --size 4 --grid square`,
		Args: cobra.NoArgs,
	}}
	c.boards, c.search = cli.AddBoardFlags(c.Command), cli.AddSearchFlags(c.Command)
	c.Flags().Lookup("size").Usage = "Unlur's side `N`, 2 to 8; " +
		"for Hex N or CxR, up to 15 or 255 cells (Hex's default is 11)"
	c.Flags().Lookup("memory").Usage = "most `SIZE` for the frontier states, such as 4GiB " +
		"(default: 1GiB, or half of a smaller machine)"
	c.Flags().Lookup("timeout").Usage = "give up after this `DURATION`, such as 30s or 2h (default: never)"
	c.Flags().Lookup("algo").Hidden = true
	c.Flags().Lookup("db").Hidden = true
	c.Flags().StringVar(&c.grid, "grid", fill.Hexagonal.String(), "the grid's `NAME`: hexagonal or square")
	c.Flags().StringVar(&c.method, "method", "", "the method's `NAME`: enumerate, count or check (default: by size)")
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

func (c *command) run() error {
	j, err := c.job()
	if err != nil {
		return err
	}
	start := time.Now()
	ctx, cancel := cli.WithTimeout(c.Context(), j.timeout)
	defer cancel()
	err = j.work(ctx)
	if errors.Is(err, fill.ErrMemory) {
		j.values["note"] = table.Text(err.Error() + ": raise --memory")
	} else if err != nil {
		j.values["note"] = table.Text("there was no time to finish")
	}
	j.values["seconds"] = table.Float(time.Since(start).Seconds(), 3)
	out := cli.Output(c.Command, "grid", "method", "theorem", "colourings", "black_y", "black_line", "white_line",
		"draws", "both", "shapeless", "states", "example", "black", "white", "moves", "seconds", "note")
	err = out.WriteAll(table.Row{Board: j.board, Values: j.values, Diagram: j.diagram()})
	if err := cmp.Or(err, c.Context().Err()); err != nil {
		return err
	}
	if j.failed {
		return errors.New("the theorem fails: there is a full board without a shape")
	}
	return nil
}

// job reads the flags.
func (c *command) job() (*job, error) {
	if c.Flags().Changed("algo") || c.Flags().Changed("db") {
		return nil, cli.Usagef("fill searches no game: it takes neither --algo nor --db")
	}
	b, err := c.boards.Board()
	if err != nil {
		return nil, err
	}
	config, err := c.search.Config()
	if err != nil {
		return nil, err
	}
	j := &job{
		board: b, shown: b.Start(), timeout: config.Timeout,
		budget: fill.Budget{Threads: config.Threads, Memory: config.Memory},
	}
	j.grid, err = fill.ParseGrid(c.grid)
	if err != nil {
		return nil, cli.Usage(err)
	}
	j.full, err = fill.NewBoard(b, j.grid)
	if err != nil {
		return nil, cli.Usage(err)
	}
	j.method, err = chooseMethod(c.method, b)
	if err != nil {
		return nil, err
	}
	j.values = table.Values{
		"grid":       table.Text(j.grid.String()),
		"method":     table.Text(string(j.method)),
		"theorem":    table.Text("unknown"),
		"colourings": table.Big(new(big.Int).Lsh(big.NewInt(1), uint(b.Cells().Len()))),
	}
	return j, nil
}

func chooseMethod(name string, b *game.Board) (method, error) {
	columns, rows := b.Dimensions()
	small := b.Cells().Len() <= fill.MaxEnumerated
	width := min(columns, rows)
	if b.Kind() == game.Unlur {
		width = 2*columns - 1
	}
	switch m := method(strings.ToLower(strings.TrimSpace(name))); {
	case m == enumerate && !small:
		return "", cli.Usagef("size %s has %d cells: --method enumerate takes up to %d",
			b.Size(), b.Cells().Len(), fill.MaxEnumerated)
	case slices.Contains([]method{enumerate, count, check}, m):
		return m, nil
	case m != "":
		return "", cli.Usagef("unknown method %q: use enumerate, count or check", name)
	case small:
		return enumerate, nil
	case width <= maxCountedWidth:
		return count, nil
	}
	return check, nil
}
