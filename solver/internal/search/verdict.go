package search

import (
	"unlur/game"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/zone"
)

// A Verdict is a proved result. Move wins if the mover does.
type Verdict struct {
	MoverWins bool
	Move      arena.Cell
	Zone      zone.Zone
	// Mended holds the cells of the pairs that were mended in the position itself, as far as that is known.
	Mended arena.Set
}

// OnBoard returns the verdict in the cells of the board.
func (v *Verdict) OnBoard(a *arena.Arena) core.Verdict {
	z := &v.Zone
	out := core.Verdict{MoverWins: v.MoverWins, Move: a.BoardCell(v.Move)}
	out.Empty, out.Loser, out.Harmless = a.Unpack(z.Empty), a.Unpack(z.Loser), a.Unpack(z.Harmless.Intersect(a.All))
	for _, p := range z.Pairs.List() {
		out.Pairs = append(out.Pairs, [2]game.Cell{a.BoardCell(p[0]), a.BoardCell(p[1])})
	}
	return out
}

// VerdictOn undoes [Verdict.OnBoard].
func VerdictOn(a *arena.Arena, v core.Verdict) Verdict {
	z := zone.Zone{Empty: a.Pack(v.Empty), Loser: a.Pack(v.Loser), Harmless: a.Pack(v.Harmless)}
	if z.Harmless == a.All {
		z.Harmless = arena.Everything()
	}
	for _, p := range v.Pairs {
		z.Pairs.Add(zone.PairOf(a.Cell(p[0]), a.Cell(p[1])))
	}
	return Verdict{MoverWins: v.MoverWins, Move: a.Cell(v.Move), Zone: z}
}
