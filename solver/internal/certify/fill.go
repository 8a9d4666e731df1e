package certify

import (
	"slices"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/connect"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
	"unlur/solver/internal/zone"
)

// A fillStep is a reason of Hex's fill-in. A region has a link: a connection, or the lemma of a half.
type fillStep struct {
	know.FillStep
	link reason
}

// A filledIn is a position after Hex's fill-in.
type filledIn struct {
	position  arena.Position
	steps     fillID // that gave the winner stones
	captured  zone.Zone
	connected bool
}

func (b *builder) fill(p arena.Position) (filledIn, error) {
	if !b.know.Uses.Has(core.FillIn) {
		return filledIn{position: p}, nil
	}
	filled, winner, over := b.know.Fill(p)
	if over && winner != b.winner {
		return filledIn{}, core.ErrContradiction
	}
	var steps []fillStep
	stones := p.Stones[b.winner]
	for _, r := range b.know.FillIn.Steps[b.winner] {
		next := fillStep{FillStep: r}
		if r.IsRegion() {
			link, stone := b.derivations.OfLink(stones, connect.Region(r))
			next.link, next.Stone = byConnection(link), stone
		}
		steps, stones = append(steps, next), stones.Union(r.Cells)
	}
	return filledIn{filled, b.addFill(steps), b.know.FillIn.Captured[b.winner], over}, nil
}

func (b *builder) addFill(steps []fillStep) fillID {
	if len(steps) == 0 {
		return 0
	}
	b.fills = append(b.fills, steps)
	return fillID(len(b.fills) - 1)
}

// joinFills returns the fill-in that does one and then the other.
func (b *builder) joinFills(first, then fillID) fillID {
	if then == 0 {
		return first
	}
	return b.addFill(slices.Concat(b.fills[first], b.fills[then]))
}

// halvesOf returns the halves of a position that is filled in already, if it has any.
func (b *builder) halvesOf(p arena.Position) (know.Halves, bool) {
	if !b.know.Uses.Has(core.Halves) {
		return know.Halves{}, false
	}
	if filled, _, over := b.know.Fill(p); over || filled != p {
		return know.Halves{}, false
	}
	return b.know.FindHalves(p)
}

// halfAround returns the position of the half of p that holds all the given cells, if there is one.
// [builder.fill] must just have returned p.
func (b *builder) halfAround(p arena.Position, cells set) (half arena.Position, found bool) {
	if h, found := b.know.FindHalves(p); found {
		for i, inHalf := range h.Cells {
			if cells.Within(inHalf) {
				return h.Position(b.arena, p, i), true
			}
		}
	}
	return p, false
}

// proveLossByHalves makes a lemma for p from one for each half.
// The first is the link of a region, which the second's position has filled in.
func (b *builder) proveLossByHalves(p arena.Position, h *know.Halves, hint zone.Zone) (answer, error) {
	var halves [2]answer
	for i := range halves {
		var err error
		if halves[i], err = b.proveLoss(h.Position(b.arena, p, i), hint); err != nil {
			return answer{}, err
		}
	}
	a := halves[1]
	a.fill = b.addFill([]fillStep{{know.FillStep(h.FirstRegion(b.arena, p)), halves[0].reason}})
	a.zone.AddCaptured(halves[0].zone, b.know.Uses.Has(core.Pairs))
	return b.lemmas.addFilled(p, a), nil
}
