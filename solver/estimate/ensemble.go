package estimate

import (
	"cmp"
	"context"
	"math"
	"slices"

	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/internal/eval/playout"
)

// An ensemble judges one position by the mean of several searches, on one thread.
//
// One search is not enough. Its chance differs from seed to seed by two or three points
// however long it runs, since it settles on the lines that it happened to like first.
type ensemble struct {
	config     Config
	position   game.Position
	isContract bool
	fit        *Fit   // for a contract or White's first move, if the engine has one
	known      Option // what [Config.Known] says of a pass on a contract, which overrules the searches
	members    []*member
}

func newContractEnsemble(config Config, p game.Position, known Option) *ensemble {
	return &ensemble{config: config, position: p, isContract: true, fit: config.fitFor(p.Board), known: known}
}

const (
	ensembleSize = 8
	// A further search starts once each of the others has had this many playouts.
	playoutsPerMember = 32 * playoutsPerEvaluation
)

// search spends about the given playouts, and at least enough for a first opinion.
func (e *ensemble) search(ctx context.Context, playouts int) (spent int) {
	for len(e.members) == 0 || spent < playouts && ctx.Err() == nil && e.proved() == game.Unknown {
		n := e.nextMember().search(ctx, min(playouts-spent, playoutsPerMember))
		if n == 0 {
			break
		}
		spent += n
	}
	return spent
}

// nextMember returns the search that has had least, or a new one.
func (e *ensemble) nextMember() *member {
	if len(e.members) > 0 {
		least := slices.MinFunc(e.members, func(a, b *member) int { return cmp.Compare(a.spent, b.spent) })
		if least.spent < playoutsPerMember || len(e.members) == ensembleSize {
			return least
		}
	}
	seed := playout.Stream(e.config.Seed, uint64(game.CellLimit+len(e.members)))
	next := &member{tree: e.config.newTree(e.position, seed, 1)}
	e.members = append(e.members, next)
	return next
}

func (e *ensemble) proved() game.Outcome {
	for _, m := range e.members {
		if winner := m.tree.proved(); winner != game.Unknown {
			return winner
		}
	}
	return game.Unknown
}

// chance returns the chance of colour c. Before any search it is one half.
func (e *ensemble) chance(c game.Colour) float64 {
	if len(e.members) == 0 || e.proved() != game.Unknown {
		return scoreOf(e.proved(), c)
	}
	black := e.blackRating()
	switch {
	case e.known.Basis != basis.Unknown:
		black = e.known.Chance
	case e.fit != nil:
		black = e.fit.Scores(black).Mean()
	case e.isContract && e.config.modelFor(e.position.Board) == nil:
		black = 1 - correctedRate(e.position.Board, 1-black)
	}
	if c == game.White {
		return 1 - black
	}
	return black
}

// rating returns the mover's chance, as the mean of the searches.
func (e *ensemble) rating() float64 {
	var mover mean
	for _, m := range e.members {
		mover.add(m.chance.value, float64(m.spent))
	}
	return mover.value
}

func (e *ensemble) blackRating() float64 {
	if e.position.ToMove == game.White {
		return 1 - e.rating()
	}
	return e.rating()
}

// figures returns the chance of colour c, with its basis, and its interval if it has one.
func (e *ensemble) figures(c game.Colour) Option {
	var black Option
	switch {
	case e.proved() != game.Unknown:
		return ExactOption(e.proved(), c, basis.Proved)
	case e.known.Basis != basis.Unknown:
		black = e.known
	case e.fit != nil && e.isContract:
		p := e.fit.Predict(e.blackRating())
		black = Option{Chance: p.Score, Low: p.Low, High: p.High, Basis: basis.Estimated}
	default:
		return Option{Chance: e.chance(c), Low: math.NaN(), High: math.NaN(), Basis: basis.Estimated}
	}
	if c == game.White {
		return black.ForOpponent()
	}
	return black
}

// visits returns the positions that the network has judged, or the playouts.
func (e *ensemble) visits() (total int) {
	for _, m := range e.members {
		total += m.tree.visits()
	}
	return total
}

// line returns the best moves from the position: by a search with a proof, or else by the
// one nearest to the mean among those that start with the move that most of them prefer.
func (e *ensemble) line() (best []game.Move) {
	lines, votes := make([][]game.Move, len(e.members)), map[game.Move]float64{}
	for i, m := range e.members {
		lines[i] = m.tree.line()
		if m.tree.proved() != game.Unknown {
			return lines[i]
		}
		if len(lines[i]) > 0 {
			votes[lines[i][0]]++
		}
	}
	most, middle := math.Inf(-1), e.rating()
	for i, line := range lines {
		if len(line) == 0 {
			continue
		}
		if standing := votes[line[0]] - math.Abs(e.members[i].chance.value-middle); standing > most {
			best, most = line, standing
		}
	}
	return best
}

// bytes returns about how much memory the searches take.
func (e *ensemble) bytes() (total int64) {
	for _, m := range e.members {
		total += m.tree.search.Bytes()
	}
	return total
}

// A member is one of an ensemble's searches.
type member struct {
	tree  *tree
	spent int
	// chance is the mover's, as a mean over the search in which the later rounds count more.
	// The chance of the moment jumps each time that a line is refuted.
	chance mean
}

// A mean is a weighted mean that takes one figure at a time.
type mean struct{ value, weight float64 }

func (m *mean) add(figure, weight float64) {
	m.weight += weight
	m.value += (figure - m.value) * (weight / m.weight)
}

// search spends about the given playouts, and at least enough for a first opinion.
func (m *member) search(ctx context.Context, playouts int) (spent int) {
	if m.spent == 0 {
		spent = playoutsPerEvaluation
		m.record(spent)
	}
	for spent < playouts && ctx.Err() == nil {
		n := m.tree.round(playouts - spent)
		if n == 0 {
			break
		}
		spent += n
		m.record(n)
	}
	return spent
}

// record adds a round of some playouts.
func (m *member) record(playouts int) {
	m.spent += playouts
	if m.tree.proved() == game.Unknown {
		_, chance, _ := m.tree.leader()
		m.chance.add(chance, float64(playouts)*float64(m.spent))
	}
}
