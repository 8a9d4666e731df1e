// Package topology is the topology command, which finds the positions of
// Unlur that are decided whatever both players do.
package topology

import (
	"cmp"
	"context"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/topology"
	"unlur/internal/sidename"
	"unlur/internal/table"
)

// Command returns the topology command, with check and search below it.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "topology",
		Short: "Find the wins that hold whatever both players do",
		Long: `Say whether a position is decided whatever both players do, and mark the chains
that decide it as B (Black) and W (White). A colour controls a side when one of
its chains joins the two sides next to it. The patterns are

  opposite     White controls two opposite sides, and wins (U7)
  alternating  Black controls three alternating sides, and wins (U8)
  adjacent     chains of both colours touch and control opposite sides: White wins (U9)
  unexplained  decided by none of these: the marked stones are enough to decide it
  none         either colour can still win`,
		Example: `  unlur topology --size 3 --white a1,a2,a3,e1,e2,e3
  unlur topology check --size 3
  unlur topology search --size 6 --samples 500`,
	}
	position := cli.AddPositionFlags(cmd)
	var timeout time.Duration
	cli.AddTimeoutFlag(cmd, &timeout, timeoutUsage)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		p, err := position.Position()
		if err != nil {
			return err
		}
		if err := topology.CheckBoard(p.Board); err != nil {
			return cli.Usage(err)
		}
		ctx, cancel := cli.WithTimeout(cmd.Context(), timeout)
		defer cancel()
		rows, err := describe(ctx, p)
		if err != nil {
			return err
		}
		return write(cmd, rows, "black", "white", "winner", "pattern", "claim", "black_controls", "white_controls",
			"marked")
	}
	cmd.AddCommand(checkCommand(), searchCommand())
	return cmd
}

// claims are the published claims that the patterns win.
var claims = map[topology.Pattern]string{topology.Opposite: "U7", topology.Alternating: "U8", topology.Adjacent: "U9"}

const timeoutUsage = "give up after this `DURATION`, such as 30s or 2h"

func write(cmd *cobra.Command, rows []table.Row, columns ...string) error {
	return cmp.Or(cli.Output(cmd, columns...).WriteAll(rows...), cmd.Context().Err())
}

// describe returns a row for each pattern in p, or one row if it has none.
func describe(ctx context.Context, p game.Position) ([]table.Row, error) {
	analysis, err := topology.Analyse(p)
	if err != nil {
		return nil, err
	}
	row := func(f finding) table.Row {
		values := table.Values{
			"winner":  table.Text(f.winner),
			"pattern": table.Text(f.pattern),
			"claim":   table.Null(),
			"marked":  table.Cells(p.Board, f.marked),
		}
		if f.claim != "" {
			values["claim"] = table.Text(f.claim)
		}
		addControlled(values, p.Board, analysis.Controlled)
		return drawn(p, f.marked, values)
	}
	if len(analysis.Wins) == 0 {
		return []table.Row{row(withoutPattern(ctx, p))}, nil
	}
	var rows []table.Row
	for _, win := range analysis.Wins {
		rows = append(rows, row(finding{
			winner:  win.Pattern.Winner().String(),
			pattern: win.Pattern.String(),
			claim:   claims[win.Pattern],
			marked:  win.Stones,
		}))
	}
	return rows, nil
}

// A finding is what one row says of a position.
type finding struct {
	winner, pattern, claim string
	marked                 game.Set
}

// withoutPattern describes a valid position that has none of the three patterns.
func withoutPattern(ctx context.Context, p game.Position) finding {
	if e := p.Ending(); e.Over() {
		return finding{winner: e.Outcome.String(), pattern: "finished"}
	}
	winner, err := topology.Decided(ctx, p)
	if err != nil {
		return finding{winner: "unknown", pattern: "unknown"}
	}
	if winner == game.Unknown {
		return finding{winner: "none", pattern: "none"}
	}
	core, _ := topology.Core(ctx, p) // if time runs out, its stones still decide the game
	return finding{winner: winner.String(), pattern: "unexplained", marked: p.Board.Cells().Minus(core.Empty())}
}

func addControlled(values table.Values, b *game.Board, controlled [2]game.Sides) {
	values["black_controls"] = table.List(sidename.All(b, controlled[game.Black]))
	values["white_controls"] = table.List(sidename.All(b, controlled[game.White]))
}

// drawn returns a row with the stones of p, and its diagram.
func drawn(p game.Position, marked game.Set, values table.Values) table.Row {
	marks := cli.Marks{}
	for colour, stones := range p.Stones {
		values[game.Colour(colour).String()] = table.Cells(p.Board, stones)
		marks.Add(stones.Intersect(marked), rune("BW"[colour]))
	}
	return table.Row{Board: p.Board, Values: values, Diagram: p.Diagram(marks)}
}
