package fairness

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"sync"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/fairness"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/internal/placement"
	"unlur/internal/table"
	"unlur/internal/wrap"
	"unlur/solver/estimate"
)

const (
	// proofTime is the time for a proof, and gamesTime the most for the default games, unless --timeout gives one.
	proofTime = 10 * time.Second
	gamesTime = time.Minute
)

var judgementColumns = []string{
	"contract", "stones", "orbit", "kind", "basis", "winner", "black_wins", "low", "high", "games", "playouts",
	"best_move", "winning_moves", "nodes", "frontier", "flips", "flips_unknown", "hurts",
	"seat", "next_seat", "advice", "advice_basis", "good_moves", "lemmas", "source", "engine",
	"verdict", "weak", "medium", "strong", "players",
}

// playedColumns are those that text shows of a contract without a proof.
var playedColumns = []string{"contract", "stones", "kind", "basis", "verdict", "black_wins", "low", "high", "games"}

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
	opts, err := c.judgeOptions()
	if err == nil {
		err = cli.Usage(opts.Panel.Check(p))
	}
	if err != nil {
		return err
	}
	return c.library.WithLibrary(func(l *fairness.Library) error {
		progress := cli.StartProgress("", 0, l.Solver.Nodes)
		startGames := sync.OnceFunc(func() {
			progress.Stop()
			progress = cli.StartProgress("games", opts.Panel.Games(p.Board), nil)
		})
		opts.Panel.OnGame = func() {
			startGames()
			progress.Add(1)
		}
		l.Solve, l.AllMoves = c.solve || c.allMoves, c.allMoves
		j, err := l.Judge(c.Context(), p, opts)
		progress.Stop()
		if err != nil && (c.Context().Err() == nil || j.Score.Games == 0) {
			return err
		}
		return cmp.Or(c.printJudgement(j), err)
	})
}

func (c *command) judgeOptions() (opts fairness.JudgeOptions, err error) {
	if err := cli.CheckEngine(c.Command, c.engine); err != nil {
		return opts, err
	}
	opts = fairness.JudgeOptions{Timeout: proofTime, FreshGames: c.given("seed", "games", "playouts")}
	opts.Panel.Engine = c.engine
	if c.given("timeout") {
		opts.Timeout, _ = c.Flags().GetDuration("timeout") // It is a duration.
		opts.Panel.Engine.Timeout = opts.Timeout
	} else if !c.given("games", "playouts") {
		opts.Panel.Engine.Timeout = gamesTime
	}
	opts.Panel.Networks, err = c.model.ApplyAll(&opts.Panel.Engine)
	return opts, err
}

func (c *command) printJudgement(j fairness.Judgement) error {
	b := j.Position.Board
	flips, undecided := j.Flips()
	hurts, _ := j.Hurts()
	good := b.MoveNames(j.Good)
	v := table.Values{
		"contract": table.Cells(b, j.Stones()), "stones": table.Int(j.Stones().Len()), "orbit": table.Int(j.Orbit),
		"kind":     table.Verbatim(placement.KindOf(b, j.Stones()).String()),
		"winner":   table.Verbatim(j.Winner.String()),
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
	if !j.AdviceBasis.IsExact() {
		v["engine"] = table.Text(j.Engine)
	}
	maps.Copy(v, lab.ScoreValues(j.Score, "black_wins", judgementColumns))
	columns := judgementColumns
	if cli.WantsProse(c.Command) && j.Score.Games > 0 {
		columns = cli.WithSource(j.Basis.IsImported(), playedColumns...)
		cli.KeepColumns(v, columns)
	}
	cli.MarkImported(v, j.Basis)
	out := cli.Output(c.Command, columns...)
	// Close returns the error.
	_ = out.Write(table.Row{Board: b, Values: v, Diagram: j.Position.Diagram(map[game.Cell]rune{j.Advice.Cell(): '*'})})
	if err := out.Close(); err != nil {
		return err
	}
	caveat := lab.Caveat(j.Score, b)
	if caveat != "" && j.Score.Games > 0 {
		defer c.PrintErrln("unlur:", caveat)
	}
	if !cli.WantsProse(c.Command) {
		return nil
	}
	text := standing(j) + " " + advice(j)
	if j.Basis.IsImported() {
		text += " This may rest on imported results, which were not proved here."
	}
	text = "\n" + wrap.Text(text, "")
	if j.Score.Games > 0 {
		text += "\n" + lab.PlayersTable(j.Score)
	}
	_, err := fmt.Fprint(c.OutOrStdout(), text)
	return err
}

var verdicts = [...]string{
	panel.Undecided: "The games are too few, or the players differ too much, to show that this contract is fair.",
	panel.Fair:      "This contract is fair.",
	panel.Black:     "This contract favours Black.",
	panel.White:     "This contract favours White.",
}

func standing(j fairness.Judgement) string {
	if s := j.Score; s.Games > 0 {
		verdict, games := verdicts[s.Verdict], "games"
		switch {
		case s.Engine == estimate.PlayoutEngine:
			verdict = "There is no verdict without a network."
		case s.Verdict == panel.Undecided && math.Abs(s.Mean-0.5) > panel.FairOff:
			verdict = "This contract is undecided: one colour scored more, but with a further player it might not."
		}
		if s.Recorded {
			games = "recorded games"
		}
		return fmt.Sprintf("%s That is estimated: Black scores %.0f%% in %d %s between equally strong players, whose "+
			"first moves are partly random. With a further such player it would score from %.0f%% to %.0f%% "+
			"(a 95%% interval).",
			verdict, 100*s.Mean, s.Games, games, 100*s.Low, 100*s.High)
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
