package cli

import (
	"github.com/spf13/cobra"

	"unlur/game"
	"unlur/solver/estimate"
)

// builtInModel stands for the program's own network in place of a file's name.
const builtInModel = "built-in"

// ReadModel reads the network that a flag names. The game chooses among the built-in ones.
func ReadModel(cmd *cobra.Command, name string, kind game.Kind) (*estimate.Model, error) {
	if name == builtInModel {
		if m := estimate.BuiltIn(kind); m != nil {
			return m, nil
		}
		return nil, Usagef("there is no built-in network for %s", kind)
	}
	return ReadFile(cmd, name, estimate.ReadModel)
}

// A ModelFlag is --model.
type ModelFlag struct {
	cmd  *cobra.Command
	name string
}

// AddModelFlag gives a command --model.
func AddModelFlag(cmd *cobra.Command) *ModelFlag {
	f := &ModelFlag{cmd: cmd}
	cmd.Flags().StringVar(&f.name, "model", builtInModel,
		"the engine's network: a `FILE` from unlur train, built-in, or playouts for none")
	return f
}

// Apply sets the engine's network.
func (f *ModelFlag) Apply(config *estimate.Config) (err error) {
	switch f.name {
	case builtInModel:
	case estimate.PlayoutEngine:
		config.NoModel = true
	default:
		config.Model, err = ReadModel(f.cmd, f.name, game.Unlur)
	}
	return err
}
