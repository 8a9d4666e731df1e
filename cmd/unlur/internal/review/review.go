// Package review is the review command, which values each move of a game.
package review

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/review"
	"unlur/game"
	"unlur/game/record"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// Command returns the review command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review",
		Short: "Value each move of a game, and find the one that lost it",
		Long: `Give the value of the position after each move of a game: proved where --timeout
allows, and otherwise estimated by self-play, with a 95% interval that covers
sampling only. Mark mistakes, and judge each stone of the contract and the pass.
Name the move that lost the game if a proof or a clear drop shows it.`,
		Example: `  unlur review game.sgf
  unlur review --size 3 --moves "c3 b2 pass d2 d3 c2 c4"
  unlur review games.txt --record 3 --timeout 10s --games 100 --format csv`,
	}
	records := cli.AddRecordFlags(cli.AddBoardFlags(cmd))
	moves := cmd.Flags().String("moves", "", "review these `MOVES`, such as \"c3 pass b2\"")
	flags := cli.AddEngineFlags(cmd, review.DefaultGames, review.DefaultPlayouts)
	cmd.Flag("timeout").Usage = fmt.Sprintf(
		"spend at most this `DURATION` on a position, half of it on a proof (default %s)", review.DefaultTimeout)
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := cmp.Or(flags.Check(), cli.CheckColumns(cmd, columnsOf(cmd)...)); err != nil {
			return err
		}
		r, err := readGame(records, *moves, cmd.Flags().Changed("moves"))
		if err != nil {
			return err
		}
		if r.Plies() == 0 {
			return fmt.Errorf("there are no moves to review: for a position, use solve or estimate")
		}
		return flags.WithEngine(func(engine estimate.Config) error {
			if !cmd.Flags().Changed("games") {
				engine.Games = 0 // which saves games for the suspect moves
			}
			progress := cli.StartProgress("moves", r.Plies(), nil)
			result, err := review.Game(cmd.Context(), r, review.Config{
				Engine: engine, Analyst: lab.Analyst(cmd, flags, engine),
				Timeout: engine.Timeout, OnMove: func() { progress.Add(1) },
			})
			progress.Stop()
			if err != nil {
				return err
			}
			return cmp.Or(write(cmd, r.Board, result), cmd.Context().Err())
		})
	}
	return cmd
}

func readGame(records *cli.RecordFlags, moves string, movesGiven bool) (*record.Record, error) {
	if movesGiven == records.Given() {
		return nil, cli.Usagef("give one game: a file, a link or --moves")
	}
	if movesGiven {
		e, err := records.OfMoves(moves)
		return e.Record, cmp.Or(err, cli.Usage(e.Err))
	}
	e, err := records.One()
	return e.Record, err
}

func columnsOf(cmd *cobra.Command) []string {
	columns := []string{
		"ply", "seat", "colour", "move", "basis", "winner", "black_wins", "low", "high", "games", "best_move", "mark",
		"mark_basis", "lost_game",
	}
	if cli.WantsProse(cmd) {
		return columns // the summary names the engine once
	}
	return append(columns, "playouts", "endgame", "engine")
}

func write(cmd *cobra.Command, b *game.Board, r review.Review) error {
	columns, text := columnsOf(cmd), cli.WantsProse(cmd)
	out := cli.Output(cmd, cli.WithSource(r.Basis.IsImported(), columns...)...)
	for i, m := range r.Moves {
		values := lab.Values(m.After.Value, columns)
		cli.MarkImported(values, r.Basis)
		values["ply"] = table.Int(i + 1)
		values["seat"] = table.Seat(m.Seat)
		values["colour"] = table.Text(m.Colour().String())
		values["move"] = table.Move(b, m.Move)
		values["best_move"] = table.Move(b, m.Best())
		if m.Mark != review.Unmarked {
			values["mark"] = table.Text(m.Mark.String())
			values["mark_basis"] = table.Basis(m.MarkBasis())
		}
		if i == r.Losing {
			values["lost_game"] = table.Text(losingBasis(r))
		}
		if err := out.Write(table.Row{Board: b, Values: values}); err != nil {
			return err
		}
	}
	if err := out.Close(); err != nil || !text {
		return err
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), summary(b, r))
	return err
}

func losingBasis(r review.Review) string {
	if !r.LosingBasis.IsExact() && (!r.Moves[r.Losing].Game.TakesTurns() || r.Moves[r.Losing].Game.PieIsAhead()) {
		return "contract"
	}
	return r.LosingBasis.Unmarked().String()
}
