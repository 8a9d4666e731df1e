package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"unlur/game"
	"unlur/solver/estimate"
)

// BuiltInModel stands for the program's own network in place of a file's name.
const BuiltInModel = "built-in"

// ReadModel reads the network that a flag names, which must play. The game chooses among the built-in ones.
func ReadModel(cmd *cobra.Command, name string, kind game.Kind) (*estimate.Model, error) {
	if name == BuiltInModel {
		return estimate.BuiltIn(kind), nil
	}
	m, err := ReadFile(cmd, name, estimate.ReadModel)
	if err == nil && m.IsGuide() {
		return nil, Usagef("%s is a guide for the solver, and cannot play: give it to --guide", name)
	}
	return m, err
}

// A ModelFlag is --model.
type ModelFlag struct {
	cmd   *cobra.Command
	names []string
}

// AddModelFlag gives a command --model.
func AddModelFlag(cmd *cobra.Command) *ModelFlag {
	f := &ModelFlag{cmd: cmd}
	cmd.Flags().StringArrayVar(&f.names, "model", nil,
		"the engine's network: a `FILE` from unlur train, playouts for none, or built-in (the default)")
	return f
}

// ForPanel says in the help that the flag may be repeated, for the networks of a panel.
func (f *ModelFlag) ForPanel() *ModelFlag {
	f.cmd.Flag("model").Usage += "; repeat it for a panel of your own"
	return f
}

// Apply sets the engine's network.
func (f *ModelFlag) Apply(config *estimate.Config) error {
	if len(f.names) > 1 {
		return Usagef("--model is given %d times, and one network plays here", len(f.names))
	}
	_, err := f.ApplyAll(config)
	return err
}

// ApplyAll sets the engine's network to the first that was given, and returns all that were.
func (f *ModelFlag) ApplyAll(config *estimate.Config) (all []*estimate.Model, err error) {
	switch {
	case len(f.names) == 0 || slices.Equal(f.names, []string{BuiltInModel}):
		return nil, nil
	case slices.Equal(f.names, []string{estimate.PlayoutEngine}):
		config.NoModel = true
		return nil, nil
	}
	for _, name := range f.names {
		if name == estimate.PlayoutEngine {
			return nil, Usagef("--model playouts does not go with a network")
		}
		m, err := ReadModel(f.cmd, name, game.Unlur)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(all, func(other *estimate.Model) bool { return other.Name() == m.Name() }) {
			return nil, Usagef("--model %s is given twice: a panel needs different networks", name)
		}
		all = append(all, m)
	}
	config.Model = all[0]
	return all, nil
}
