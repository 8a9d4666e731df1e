package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"unlur/game"
	"unlur/solver/internal/eval/playout"
)

// A panel judges one position by the mean of several searches, on one thread.
//
// One search is not enough. Its chance differs from seed to seed by two or three points
// however long it runs, since it settles on the lines that it happened to like first.
type panel struct {
	config     Config
	position   game.Position
	isContract bool
	fit        *Fit // for a contract or White's first move, if the engine has one
	probes     []*probe
}

const (
	panelSize = 8
	// A further search starts once each of the others has had this many playouts.
	playoutsAProbe = 32 * playoutsAnEvaluation
)

// beside returns a panel of the same kind for another position, with a seed of its own.
func (p *panel) beside(position game.Position) *panel {
	other := &panel{config: p.config, position: position, isContract: p.isContract, fit: p.fit}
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
	black := p.blackRating()
	if p.fit != nil {
		black = p.fit.Scores(black).Mean()
	} else if p.isContract && p.config.modelFor(p.position.Board) == nil {
		black = 1 - evenedRate(p.position.Board, 1-black)
	}
	if c == game.White {
		return 1 - black
	}
	return black
}

func (p *panel) blackChance() float64 { return p.chance(game.Black) }

// rating returns the mover's chance, as the mean of the searches.
func (p *panel) rating() float64 {
	var mover mean
	for _, q := range p.probes {
		mover.add(q.chance.value, float64(q.spent))
	}
	return mover.value
}

func (p *panel) blackRating() float64 {
	if p.position.ToMove == game.White {
		return 1 - p.rating()
	}
	return p.rating()
}

// predict returns the chance of colour c, with its interval if it has one.
func (p *panel) predict(c game.Colour) Prediction {
	switch chance := p.chance(c); {
	case p.proved() != game.Unknown:
		return Prediction{chance, chance, chance}
	case p.fit == nil || !p.isContract:
		return unfitted(chance)
	case c == game.Black:
		return p.fit.Predict(p.blackRating())
	}
	return p.fit.Predict(p.blackRating()).ForOpponent()
}

// visits returns the positions that the network has judged, or the playouts.
func (p *panel) visits() (total int) {
	for _, q := range p.probes {
		total += q.visits()
	}
	return total
}

// line returns the best moves from the position: by a search with a proof, or else by the
// one nearest to the mean among those that start with the move that most of them prefer.
func (p *panel) line() (best []game.Move) {
	lines, votes := make([][]game.Move, len(p.probes)), map[game.Move]float64{}
	for i, q := range p.probes {
		lines[i] = q.line()
		if q.tree.Proved() != game.Unknown {
			return lines[i]
		}
		if len(lines[i]) > 0 {
			votes[lines[i][0]]++
		}
	}
	most, middle := math.Inf(-1), p.rating()
	for i, line := range lines {
		if len(line) == 0 {
			continue
		}
		if standing := votes[line[0]] - math.Abs(p.probes[i].chance.value-middle); standing > most {
			best, most = line, standing
		}
	}
	return best
}

// bytes returns about how much memory the searches take.
func (p *panel) bytes() (total int64) {
	for _, q := range p.probes {
		total += q.bytes()
	}
	return total
}
