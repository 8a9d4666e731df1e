package fairness

import (
	"fmt"
	"maps"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/fairness"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/placement"
	"unlur/internal/table"
	"unlur/internal/wrap"
	"unlur/solver/estimate"
)

// judgeTime is the time for a proof, and again for an estimate, unless --timeout gives one.
const judgeTime = 10 * time.Second

var judgementColumns = []string{
	"contract", "stones", "orbit", "kind", "basis", "winner", "black_wins", "low", "high", "games", "playouts",
	"best_move", "winning_moves", "nodes", "frontier", "flips", "flips_unknown", "hurts",
	"seat", "next_seat", "advice", "advice_basis", "good_moves", "lemmas", "source", "engine",
}

func (c *command) judge() error {
	if err := cli.CheckColumns(c.Command, judgementColumns...); err != nil {
		return err
	}
	if c.given("table", "stones") {
		return cli.Usagef("--contract does not go with --table or --stones, nor does any other position")
	}
	p, err := c.position.Contract()
	switch {
	case err != nil:
		return err
	case p.Board.Kind() != game.Unlur:
		return errHex
	case !p.Board.HasContract():
		return cli.Usagef("%s has no contract", p.Board)
	}
	limit := judgeTime
	if c.given("timeout") {
		limit, err = c.Flags().GetDuration("timeout")
		if err != nil {
			return err
		}
	}
	var engine estimate.Config
	if err := c.model.Apply(&engine); err != nil {
		return err
	}
	return c.library.WithLibrary(func(l *fairness.Library) error {
		progress := cli.StartProgress("", 0, l.Solver.Nodes)
		l.Solve, l.AllMoves = c.solve || c.allMoves, c.allMoves
		j, err := l.Judge(c.Context(), p, fairness.JudgeOptions{
			Timeout: limit, Seed: c.seed, Model: engine.Model, NoModel: engine.NoModel, FreshGames: c.given("seed"),
		})
		progress.Stop()
		if err != nil {
			return err
		}
		return c.printJudgement(j)
	})
}

func (c *command) printJudgement(j fairness.Judgement) error {
	b := j.Position.Board
	flips, undecided := j.Flips()
	hurts, _ := j.Hurts()
	good := b.MoveNames(j.Good)
	v := table.Values{
		"contract": table.Cells(b, j.Stones()), "stones": table.Int(j.Stones().Len()), "orbit": table.Int(j.Orbit),
		"kind":  table.Verbatim(placement.KindOf(b, j.Stones()).String()),
		"basis": table.Basis(basis.Proved), "winner": table.Verbatim(j.Winner.String()),
		"frontier": table.Verbatim(j.Frontier.String()), "flips": table.Cells(b, flips), "hurts": table.Cells(b, hurts),
		"flips_unknown": table.Int(undecided.Len()),
		"seat":          table.Seat(j.Seat()), "next_seat": table.Verbatim(j.NextSeat.String()),
		"advice": table.Move(b, j.Advice), "advice_basis": table.Basis(j.AdviceBasis), "good_moves": table.List(good),
	}
	if j.Winner != game.Unknown {
		v["best_move"], v["nodes"] = table.Cell(b, j.BestMove), table.Int(j.Nodes)
	}
	if j.Lemmas > 0 {
		v["lemmas"] = table.Int(j.Lemmas)
	}
	if j.MovesListed() {
		v["winning_moves"] = table.Cells(b, j.WinningMoves)
	}
	if j.Estimate != nil {
		maps.Copy(v, cli.EstimateValues(j.Estimate.Estimate, []string{
			"basis", "winner", "black_wins", "low", "high", "games", "playouts",
		}))
	}
	if !j.AdviceBasis.IsExact() || j.Estimate != nil {
		v["engine"] = table.Text(j.Engine)
	}
	cli.MarkImported(v, j.Basis)
	out := cli.Output(c.Command, judgementColumns...)
	// Close returns the error.
	_ = out.Write(table.Row{Board: b, Values: v, Diagram: j.Position.Diagram(map[game.Cell]rune{j.Advice.Cell(): '*'})})
	if err := out.Close(); err != nil || !cli.WantsProse(c.Command) {
		return err
	}
	text := standing(j) + " " + advice(j)
	if j.Basis.IsImported() {
		text += " This may rest on imported results, which were not proved here."
	}
	_, err := fmt.Fprint(c.OutOrStdout(), "\n"+wrap.Text(text, ""))
	return err
}

func standing(j fairness.Judgement) string {
	if e := j.Estimate; e != nil && e.Games > 0 {
		return fmt.Sprintf("Not proved: in self-play Black wins an estimated %.0f%% "+
			"(%.0f%% to %.0f%%, an interval that covers sampling only). "+
			"That is one engine at one strength, and does not show whether the contract is fair.",
			100*e.BlackWins, 100*e.Low, 100*e.High)
	}
	return [...]string{
		game.Unknown: "The winner of this contract is unknown.", game.BlackWins: "Black wins this contract.",
		game.WhiteWins: "White wins this contract.", game.Draw: "This contract is a draw.",
	}[j.Winner]
}

func advice(j fairness.Judgement) string {
	move := "pass and take Black"
	if j.Advice != game.Pass {
		move = "add a stone on " + j.Position.Board.MoveName(j.Advice)
	}
	switch {
	case j.NextSeat == fairness.Loss:
		return fmt.Sprintf("Seat %s loses whatever it does. Its best try is to %s.", j.Seat(), move)
	case !j.AdviceBasis.IsExact():
		return fmt.Sprintf("No proof decides what seat %s should do. The engine would %s.", j.Seat(), move)
	case j.NextSeat == fairness.Draw:
		return fmt.Sprintf("Seat %s should %s, which holds the draw.", j.Seat(), move)
	}
	return fmt.Sprintf("Seat %s should %s, which wins.", j.Seat(), move)
}
