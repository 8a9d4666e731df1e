package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"unlur/game"
	"unlur/solver/internal/playout"
)

// A panel judges one position by the mean of several searches, on one thread.
//
// One search is not enough. Its chance differs from seed to seed by two or three points
// however long it runs, since it settles on the lines that it happened to like first.
type panel struct {
	config     Config
	position   game.Position
	isContract bool
	probes     []*probe
}

const (
	panelSize = 8
	// A further search starts once each of the others has had this many playouts.
	playoutsAProbe = 32 * playoutsAnEvaluation
)

// beside returns a panel of the same kind for another position, with a seed of its own.
func (p *panel) beside(position game.Position) *panel {
	other := &panel{config: p.config, position: position, isContract: p.isContract}
	for c := range position.Stones[game.Black].Minus(p.position.Stones[game.Black]).All() {
		other.config.Seed = playout.Stream(other.config.Seed, uint64(c))
	}
	return other
}

// search spends about the given playouts, and at least enough for a first opinion.
func (p *panel) search(ctx context.Context, playouts int) (spent int) {
	for len(p.probes) == 0 || spent < playouts && ctx.Err() == nil && p.proved() == game.Unknown {
		n := p.nextProbe().search(ctx, min(playouts-spent, playoutsAProbe))
		if n == 0 {
			break
		}
		spent += n
	}
	return spent
}

// nextProbe returns the search that has had least, or a new one.
func (p *panel) nextProbe() *probe {
	if len(p.probes) > 0 {
		least := slices.MinFunc(p.probes, func(a, b *probe) int { return cmp.Compare(a.spent, b.spent) })
		if least.spent < playoutsAProbe || len(p.probes) == panelSize {
			return least
		}
	}
	seed := playout.Stream(p.config.Seed, uint64(game.CellLimit+len(p.probes)))
	next := &probe{tree: p.config.newTree(p.position, seed, 1)}
	p.probes = append(p.probes, next)
	return next
}

func (p *panel) proved() game.Outcome {
	for _, q := range p.probes {
		if winner := q.tree.Proved(); winner != game.Unknown {
			return winner
		}
	}
	return game.Unknown
}

// chance returns the chance of colour c. Before any search it is one half.
func (p *panel) chance(c game.Colour) float64 {
	if len(p.probes) == 0 || p.proved() != game.Unknown {
		return worth(p.proved(), c)
	}
	var mover mean
	for _, q := range p.probes {
		mover.add(q.chance.value, float64(q.spent))
	}
	return p.chanceOf(c, mover.value)
}

func (p *panel) blackChance() float64 { return p.chance(game.Black) }

// spread returns the least and the most that the searches give colour c.
func (p *panel) spread(c game.Colour) (low, high float64) {
	low = p.chance(c)
	high = low
	if p.proved() == game.Unknown {
		for _, q := range p.probes {
			own := p.chanceOf(c, q.chance.value)
			low, high = min(low, own), max(high, own)
		}
	}
	return low, high
}

// chanceOf turns a search's figure for the mover into the chance of colour c.
func (p *panel) chanceOf(c game.Colour, mover float64) float64 {
	if p.isContract && p.config.modelFor(p.position.Board) == nil {
		mover = evenedRate(p.position.Board, mover)
	}
	if c != p.position.ToMove {
		return 1 - mover
	}
	return mover
}

// visits returns the positions that the network has judged, or the playouts.
func (p *panel) visits() (total int) {
	for _, q := range p.probes {
		total += q.visits()
	}
	return total
}

// line returns the best moves from the position, by the search with a proof, or else the one nearest to the mean.
func (p *panel) line() []game.Move {
	if len(p.probes) == 0 {
		return nil
	}
	mover, middle := p.position.ToMove, p.chance(p.position.ToMove)
	distance := func(q *probe) float64 {
		if q.tree.Proved() != game.Unknown {
			return -1
		}
		return math.Abs(p.chanceOf(mover, q.chance.value) - middle)
	}
	return slices.MinFunc(p.probes, func(a, b *probe) int { return cmp.Compare(distance(a), distance(b)) }).line()
}

// bytes returns about how much memory the searches take.
func (p *panel) bytes() (total int64) {
	for _, q := range p.probes {
		total += q.bytes()
	}
	return total
}
