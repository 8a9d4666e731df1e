package certify

import (
	"slices"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/know"
)

// A fillStep is a step of Hex's fill-in. A region has a link: a connection, or the lemma of a half.
type fillStep struct {
	know.Region
	link step
}

// A filling is what Hex's fill-in has done to a position.
type filling struct {
	position  arena.Position
	steps     fillID // that gave the winner stones
	captured  know.Zone
	connected bool
}

func (b *builder) fill(p arena.Position) (filling, error) {
	if !b.know.Uses.FillIn {
		return filling{position: p}, nil
	}
	filled, winner, over := b.know.Fill(p)
	if over && winner != b.winner {
		return filling{}, core.ErrContradiction
	}
	var steps []fillStep
	stones := p.Stones[b.winner]
	for _, r := range b.know.FillIn.Steps[b.winner] {
		next := fillStep{Region: r}
		if r.HasLink() {
			next.link, next.Stone = b.connections.link(stones, r)
		}
		steps, stones = append(steps, next), stones.Union(r.Cells)
	}
	return filling{filled, b.addFill(steps), b.know.FillIn.Captured[b.winner], over}, nil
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
	if !b.know.Uses.Halves {
		return know.Halves{}, false
	}
	if filled, _, over := b.know.Fill(p); over || filled != p {
		return know.Halves{}, false
	}
	return b.know.FindHalves(p)
}

// halfAround returns the position of the half of p that holds all the given cells, if there is one. [builder.fill] must just have given p.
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

// defeatByHalves makes a lemma for p from one for each half. The first is the link of a region that the second has filled in.
func (b *builder) defeatByHalves(p arena.Position, h *know.Halves, hint know.Zone) (answer, error) {
	var halves [2]answer
	for i := range halves {
		var err error
		if halves[i], err = b.defeat(h.Position(b.arena, p, i), hint); err != nil {
			return answer{}, err
		}
	}
	a := halves[1]
	a.fill = b.addFill([]fillStep{{h.FirstRegion(b.arena, p), halves[0].step}})
	a.zone.AddCaptured(halves[0].zone, b.know.Uses.Pairs)
	return b.lemmas.add(lemma{stones: p.Opponent(), zone: a.zone, answers: []step{a.step}, filled: true}), nil
}
