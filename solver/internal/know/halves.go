package know

import (
	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/core"
)

// Halves are the two parts into which one chain cuts a position of Hex, if every path
// between its owner's sides comes to it. The owner must link the chain to each side, and
// no cell serves for both. So with the other colour to move, the owner wins if and only
// if it wins each half moving second. That takes the sum of two proofs, and not their product.
type Halves struct {
	// Cells holds the empty cells on the way to each of the owner's sides, and Stone one of the chain.
	Cells [2]set
	Stone cell
}

// FindHalves reports whether a chain of the mover's opponent cuts p, which [Knowledge.Fill] must just have returned.
func (k *Knowledge) FindHalves(p arena.Position) (h Halves, found bool) {
	if !k.Uses.Has(core.Halves) {
		return Halves{}, false
	}
	owner := p.ToMove.Other()
	sides, chains := k.ends[owner].sides(), k.ends[owner].chains()
	for j := range chains {
		cut := &chains[j]
		if cut.walls&bothSides != bothSides {
			continue
		}
		h.Stone = cut.stones.First()
		for i := range sides {
			h.Cells[i] = k.FillIn.reached(owner, sides[i].liberties, cut.liberties)
		}
		if !h.Cells[0].Meets(h.Cells[1]) && h.Cells[0].Meets(cut.liberties) && h.Cells[1].Meets(cut.liberties) {
			return h, true
		}
	}
	return Halves{}, false
}

// Position returns p with only half i left to play. The owner of the chain gets every other empty cell.
func (h *Halves) Position(a *arena.Arena, p arena.Position, i int) arena.Position {
	p.Stones[p.ToMove.Other()] = p.Opponent().Union(a.Empty(p).Minus(h.Cells[i]))
	return p
}

// FirstRegion returns the cells that the owner gets in the position of the second half, as a region.
func (h *Halves) FirstRegion(a *arena.Arena, p arena.Position) connect.Region {
	side := uint8(sideOf(p.ToMove.Other(), 0))
	return connect.Region{Cells: a.Empty(p).Minus(h.Cells[1]), Stone: h.Stone, Side: side}
}
