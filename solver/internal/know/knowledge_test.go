package know_test

import (
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
)

// A rule that is on under the wrong goals fails only in rare positions, which a property test may not draw.
func TestEachRuleIsOnOnlyUnderTheGoalsOfItsArgument(t *testing.T) {
	const (
		zones       = core.Zones | core.Lemmas
		connections = core.Connections | core.OwnThreats
		pairs       = core.Pairs | core.Spares | core.Mending
		fillIn      = core.FillIn | core.Regions | core.Halves
	)
	for b, want := range map[*game.Board]core.Techniques{
		gametest.Unlur(t, 3, game.Standard):   zones | connections | pairs | core.Control,
		gametest.Unlur(t, 3, game.OpenBorder): zones | connections | pairs | core.Control,
		gametest.Unlur(t, 3, game.NoFoul):     zones | connections | core.Blocks,
		gametest.Unlur(t, 3, game.FirstShape): 0,
		gametest.Hex(t, 4, 4):                 zones | connections | pairs | fillIn,
	} {
		if got := know.Usable(arena.New(b, game.White), 0) & core.AllRules; got != want|core.Symmetry {
			t.Errorf("%s uses the rules %b, want %b", b, got, want|core.Symmetry)
		}
	}
}
