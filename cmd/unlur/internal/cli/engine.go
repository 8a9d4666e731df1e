package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/solver"
	"unlur/solver/estimate"
)

// EngineFlags are the search flags with --model, --seed, --games, --playouts and --endgame.
type EngineFlags struct {
	Search *SearchFlags
	Model  *ModelFlag
	cmd    *cobra.Command
	config estimate.Config
}

// AddEngineFlags gives a command the flags of self-play, with its own default games and playouts.
// With a default of 0 games, the command chooses.
func AddEngineFlags(cmd *cobra.Command, games, playouts int) *EngineFlags {
	f := &EngineFlags{cmd: cmd, Search: AddSearchFlags(cmd), Model: AddModelFlag(cmd)}
	cmd.Flags().Uint64Var(&f.config.Seed, "seed", 1, "the seed `N` of all random choices")
	cmd.Flags().IntVar(&f.config.Games, "games", games, "play `N` games from each position")
	cmd.Flags().IntVar(&f.config.Playouts, "playouts", playouts,
		"the engine's strength: `N` playouts for a hard move, of which a position that the network judges counts as 20")
	cmd.Flags().IntVar(&f.config.Endgame, "endgame", 0,
		"let the solver decide a game at `N` empty cells, or never with 0 (default: 19, or 11 under the slower goals)")
	cmd.Flag("timeout").Usage = "stop work on a position after this `DURATION`, such as 30s, " +
		"and use the games that have ended (default: never)"
	return f
}

// Check returns a usage error if a flag is wrong.
func (f *EngineFlags) Check() error {
	_, err := f.Search.Config()
	return cmp.Or(CheckEngine(f.cmd, f.config), err)
}

// CheckEngine returns a usage error if --games, --playouts or --endgame is out of range.
func CheckEngine(cmd *cobra.Command, c estimate.Config) error {
	switch {
	case c.Games < 1 && cmd.Flags().Changed("games") || c.Games > estimate.MaxGames:
		return Usagef("--games %d is out of range: use 1 to %d", c.Games, estimate.MaxGames)
	case c.Playouts < 1 || c.Playouts > estimate.MaxPlayouts:
		return Usagef("--playouts %d is out of range: use 1 to %d", c.Playouts, estimate.MaxPlayouts)
	case c.Endgame < 0:
		return Usagef("--endgame %d is negative", c.Endgame)
	}
	return nil
}

// WithEngine calls use with the engine that the flags ask for. With --endgame 0 it has no solver.
func (f *EngineFlags) WithEngine(use func(estimate.Config) error) error {
	var engine estimate.Config
	if err := cmp.Or(f.Check(), f.Model.Apply(&engine)); err != nil {
		return err
	}
	return f.Search.WithSolver(func(s *solver.Solver) error { return use(f.Complete(engine, s)) })
}

// Complete returns the engine that the flags ask for, with the network of the given one.
func (f *EngineFlags) Complete(engine estimate.Config, s *solver.Solver) estimate.Config {
	c := f.config
	c.Model, c.NoModel, c.Threads, c.Timeout = engine.Model, engine.NoModel, f.Search.Threads(), f.Search.timeout
	if c.Endgame > 0 || !f.cmd.Flags().Changed("endgame") {
		c.Solver = s
	}
	return c
}

// EstimateValues returns those of the fields basis, winner, black_wins, low, high, games,
// draws, playouts, endgame, distinct and engine that are among the columns, and the source of an imported
// estimate. The winner is unknown unless it is proved.
func EstimateValues(e estimate.Estimate, columns []string) table.Values {
	known, chance := e.Basis, table.Float(e.BlackWins, 4)
	if !known.IsExact() && e.Games == 0 {
		known, chance = basis.Unknown, table.Null()
	}
	values := table.Values{
		"basis":      table.Basis(known),
		"winner":     table.Text(e.Proved.String()),
		"black_wins": chance,
		"low":        table.Float(e.Low, 4),
		"high":       table.Float(e.High, 4),
		"games":      table.Int(e.Games),
		"draws":      table.Int(e.Draws),
		"playouts":   table.Int(e.Playouts),
		"endgame":    table.Int(e.Endgame),
		"distinct":   table.Int(e.Distinct),
	}
	if e.Games > 0 {
		values["engine"] = table.Text(e.Engine)
	}
	KeepColumns(values, columns)
	MarkImported(values, e.Basis)
	return values
}
