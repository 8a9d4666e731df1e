// Package solve is the solve command, which says who wins a position or each position of a file.
package solve

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/cluster"
	"unlur/cmd/unlur/internal/graphs"
	"unlur/cmd/unlur/internal/listing"
	"unlur/game"
	"unlur/solver"
	"unlur/solver/proof"
)

type command struct {
	*cobra.Command
	position  *cli.PositionFlags
	search    *cli.SearchFlags
	cluster   *cluster.Flags
	list      *listing.Flags
	positions string
	proof     string
	allMoves  bool
}

// Command returns the solve command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "solve",
		Short: "Prove who wins a position",
		Long: `Prove who wins a position, given by its stones, by the moves that lead to it,
as a contract, as a game file or link, or as a row of a table.
A search that runs out of time answers "unknown". With --nats, the workers of
that server share the search.

On the board X is Black, O is White, * is the best move or a winning move, and
? is a move that there was no time to decide.`,
		Example: `  unlur solve --size 3 --black b2,c3,d3 --all-moves
  unlur solve --size 3 --moves "c3 pass b2"
  unlur solve --size 3 --contract b2,c3
  unlur solve game.sgf --ply 20
  unlur solve --game hex --size 4 --all-moves
  unlur solve --size 5 --black e5 --nats hub:4222 --db proved --proof e5.proof
  unlur solve --graph us --to-move white
  unlur solve --size 4 --positions positions.tsv --timeout 1m --format csv`,
	}}
	c.position, c.search = cli.AddPositionFlags(c.Command), cli.AddSearchFlags(c.Command)
	c.cluster, c.list = cluster.AddFlags(c.Command, c.search), listing.AddFlags(c.Command)
	c.Flags().StringVar(&c.positions, "positions", "",
		"solve each row of `FILE`, a table with the columns black, white and to_move, "+
			"or contract (- is standard input)")
	c.Flags().BoolVar(&c.allMoves, "all-moves", false, "list every winning move")
	c.Flags().StringVar(&c.proof, "proof", "", "write a certificate of the winner to `FILE`, for unlur verify")
	cli.AddForceFlag(c.Command)
	c.Flags().String("graph", "", "play Hex on the graph in this Graphviz DOT `FILE`, or on the built-in map us")
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	return c.Command
}

// run picks the kind of input.
func (c *command) run() error {
	if err := cmp.Or(c.checkProof(), c.cluster.CheckForProofs()); err != nil {
		return err
	}
	if c.Flags().Changed("graph") {
		if c.cluster.Given() {
			return cli.Usagef("--nats needs a board, so it cannot go with --graph")
		}
		return graphs.Solve(c.Command, c.search)
	}
	if c.Flags().Changed("positions") {
		return c.solveFile()
	}
	if c.position.Records.Given() && c.proof == "" {
		return c.solveRecords()
	}
	g, err := c.position.Game()
	if err != nil {
		return err
	}
	return c.solveGame(g, c.Flags().Changed("moves") || g.Plies() > 0 || g.InContract() || g.StonesToLay() > 0)
}

// solveGame solves one position. If moves were played to reach it, the seats are known too.
func (c *command) solveGame(g game.Game, played bool) error {
	columns := c.columns()
	if played {
		columns = append(columns, "phase", "winner_seat", "note")
	}
	if err := cli.CheckColumns(c.Command, columns...); err != nil {
		return err
	}
	same := cli.CertificateOf(proof.Position, g.Position())
	file, err := cli.ClaimOutput(c.Command, "--proof", c.proof, same, c.Flags().Args()...)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.withProver(func(ctx context.Context, s prover) error {
		progress := cli.StartProgress("", 0, s.Nodes)
		result, err := c.resultOf(ctx, s, g)
		progress.Stop()
		if err != nil {
			return err
		}
		row := c.row(g.Position(), result)
		if played {
			addSeats(row.Values, g, result)
		}
		out := c.output(columns...)
		if err := out.Write(row); err != nil {
			return err
		}
		return errors.Join(out.Close(), c.saveProof(ctx, s, file, g, result.Winner), ctx.Err())
	})
}

func (c *command) solve(ctx context.Context, s prover, p game.Position) (solver.Result, error) {
	if c.allMoves {
		return s.SolveMoves(ctx, p)
	}
	return s.Solve(ctx, p)
}
