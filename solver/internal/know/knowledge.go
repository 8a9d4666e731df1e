// Package know has the pruning rules that are particular to the games, each beside its argument: the zone of
// a lost position with its fouls (loss.go), blocked goals (blocked.go), and Hex's fill-in, regions and halves.
// This file says which rules are sound under which goals.
package know

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/core"
)

type (
	set  = arena.Set
	cell = arena.Cell
)

// Usable returns the techniques that are sound on an arena, less the disabled ones and those that need them.
func Usable(a *arena.Arena, disabled core.Techniques) core.Techniques {
	uses := core.AllTechniques.Without(disabled)
	if !a.Goals.Exclusive() {
		// The game is a race. A winning chain does not keep the loser from making its own first.
		uses = uses.Without(core.Zones | core.Connections)
	}
	if a.Goals.AllowsDraws() {
		// An answer in a pair fills the board, which may bring on a draw.
		uses = uses.Without(core.Pairs)
	}
	if !a.Goals.AllowsDraws() || a.Goals.HasFouls() {
		uses = uses.Without(core.Blocks)
	}
	if !connect.ControlWins(a, game.Black) && !connect.ControlWins(a, game.White) {
		uses = uses.Without(core.Control)
	}
	if !a.Hex {
		// These rules assume that a stone never hurts its owner, and that each colour has one pair of sides.
		uses = uses.Without(core.FillIn)
	}
	for _, t := range [...]struct{ needed, by core.Techniques }{
		{core.Zones, core.Lemmas | core.Pairs},
		{core.Lemmas | core.Pairs, core.Spares | core.Mending},
		{core.Connections, core.OwnThreats | core.Control},
		{core.FillIn, core.Regions | core.Halves},
	} {
		if !uses.Has(t.needed) {
			uses = uses.Without(t.by)
		}
	}
	return uses
}

// Knowledge applies the rules, and has the working memory for them. It is large, and belongs to one thread.
type Knowledge struct {
	Uses        core.Techniques
	Connections connect.Finder
	FillIn      FillIn
	// Chains is scratch space, which each use fills in.
	Chains [2]arena.Chains

	arena    *arena.Arena
	ends     [2]ends
	unlinked [4096]uint64 // the hashes of some regions that have no connection
}

// Reset points the knowledge at an arena.
func (k *Knowledge) Reset(a *arena.Arena, disabled core.Techniques) {
	k.arena, k.Uses = a, Usable(a, disabled)
	k.Connections.Reset(a, k.Uses.Has(core.Control), k.Uses.Has(core.Pairs))
}
