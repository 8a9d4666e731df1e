package fill

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/fill"
	"unlur/internal/table"
)

// A job is what the flags ask for, and what has been found so far.
type job struct {
	board   *game.Board
	grid    fill.Grid
	full    *fill.Board
	method  method
	budget  fill.Budget
	timeout time.Duration

	values table.Values
	shown  game.Position
	failed bool
}

// work fills in what it can before an error.
func (j *job) work(ctx context.Context) error {
	progress := cli.StartProgress("cells", 0, nil)
	defer progress.Stop()
	j.budget.Progress = progress.Set

	if j.method != check {
		if err := j.count(ctx); err != nil {
			return err
		}
	}
	if j.method == check || j.failed {
		if err := j.check(ctx); err != nil {
			return err
		}
	}
	if j.failed || !j.board.Goals().AllowsDraws() {
		return nil
	}
	p, found, err := j.full.Draw(ctx, j.budget)
	if found {
		j.show("draw", p)
		j.values["moves"] = table.Text(strings.Join(j.board.MoveNames(fill.Moves(p)), " "))
	}
	return err
}

func (j *job) count(ctx context.Context) (err error) {
	var c fill.Counts
	if j.method == enumerate {
		c, err = j.full.Enumerate(ctx)
	} else {
		c, err = j.full.Count(ctx, j.budget)
	}
	if err != nil {
		return err
	}
	j.values["black_y"] = table.Big(c.BlackY)
	j.values["black_line"] = table.Big(c.BlackLine)
	j.values["white_line"] = table.Big(c.WhiteLine)
	j.values["draws"], j.values["both"] = table.Null(), table.Null()
	if j.board.Kind() == game.Hex || j.board.Settings().Goal == game.Standard.Settings().Goal {
		j.values["draws"], j.values["both"] = table.Big(c.Draws), table.Big(c.Both)
	}
	j.values["shapeless"] = table.Big(c.Shapeless)
	j.conclude(c.Shapeless.Sign() == 0)
	return nil
}

func (j *job) check(ctx context.Context) error {
	v, err := j.full.Check(ctx, j.budget)
	if err != nil {
		return err
	}
	j.conclude(v.Holds)
	if !v.Holds {
		j.show("shapeless", v.Counterexample)
		return nil
	}
	j.values["shapeless"] = table.Verbatim("0")
	j.values["states"] = table.Int(v.PeakStates)
	return nil
}

func (j *job) conclude(holds bool) {
	j.failed = !holds
	if holds {
		j.values["theorem"] = table.Text("holds")
	} else {
		j.values["theorem"] = table.Text("fails")
	}
}

// show makes p the row's example.
func (j *job) show(kind string, p game.Position) {
	j.shown = p
	j.values["example"] = table.Text(kind)
	j.values["black"] = table.Cells(j.board, p.Stones[game.Black])
	j.values["white"] = table.Cells(j.board, p.Stones[game.White])
}

func (j *job) diagram() string {
	if j.grid == fill.Square {
		return squareDiagram(j.shown)
	}
	return j.shown.Diagram(nil)
}

// squareDiagram leaves out the half steps that make cells look as if they had six neighbours.
func squareDiagram(p game.Position) string {
	var rows []string
	for y := range game.CellLimit {
		row := ""
		for x := range 2 * game.MaxUnlurSide {
			row += " " + symbol(p, p.Board.At(x, y))
		}
		row = strings.TrimRight(row, " ")
		if row == "" {
			break
		}
		if p.Board.Kind() == game.Hex {
			rows = append(rows, fmt.Sprintf("%2d%s", y+1, row))
		} else {
			rows = slices.Insert(rows, 0, fmt.Sprintf("%c%s", 'a'+y, row)) // row a is at the bottom
		}
	}
	return strings.Join(rows, "\n")
}

func symbol(p game.Position, c game.Cell) string {
	switch {
	case c == game.NoCell:
		return " "
	case p.Stones[game.Black].Has(c):
		return "X"
	case p.Stones[game.White].Has(c):
		return "O"
	}
	return "."
}
