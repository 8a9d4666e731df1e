package claims

import (
	"fmt"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"unlur/game"
	"unlur/solver/estimate"
)

// These multiply the playouts of self-play, for the search that rates a contract and the one that
// compares White's first moves.
const (
	ratingFactor = 3
	choiceFactor = 10
)

// trials runs a trial n times the effort. Each has its own random numbers, so the threads do not change the outcome.
func trials[T any](l *lab, n int, trial func(*rand.Rand) (T, error)) []T {
	outcomes := make([]T, n*l.Effort)
	var group errgroup.Group
	group.SetLimit(l.threads())
	for i := 0; i < len(outcomes) && !l.failed(); i++ {
		rng := rand.New(rand.NewPCG(l.rng.Uint64(), 0))
		group.Go(func() (err error) {
			outcomes[i], err = trial(rng)
			return err
		})
	}
	l.failed(group.Wait())
	return outcomes
}

// shareOf returns the share of the outcomes that pass a test.
func shareOf[T any](outcomes []T, passes func(T) bool) interval {
	hits := 0
	for _, o := range outcomes {
		if passes(o) {
			hits++
		}
	}
	return share(hits, len(outcomes))
}

func share(hits, trials int) interval {
	low, high := estimate.Wilson(hits, trials)
	return interval{float64(hits) / float64(max(trials, 1)), low, high}
}

// count returns the share of hits in a sample of n times the effort.
func (l *lab) count(n int, trial func(*rand.Rand) (bool, error)) interval {
	return shareOf(trials(l, n, trial), func(hit bool) bool { return hit })
}

func (l *lab) engine(rng *rand.Rand, playouts int) estimate.Config {
	return estimate.Config{Seed: rng.Uint64(), Threads: 1, Playouts: playouts, Games: 1, Solver: l.solver()}
}

// raceEndgame is where the solver takes over under first-shape, in which it has little pruning.
const raceEndgame = 10

// selfPlay returns Black's chance in n times the effort games, each from a position of its own.
func (l *lab) selfPlay(n, playouts int, start func(*rand.Rand) game.Position) interval {
	return l.count(n, func(rng *rand.Rand) (bool, error) {
		p, engine := start(rng), l.engine(rng, playouts)
		if !p.Board.Goals().Exclusive() {
			engine.Endgame = raceEndgame
		}
		l.engineName.Store(new(engine.Engine(p.Board)))
		e, err := estimate.SelfPlay(l.ctx, p, engine)
		return e.BlackWins == 1, err
	})
}

// strength describes the sample of [lab.selfPlay].
func (l *lab) strength(n int) string {
	return fmt.Sprintf("%d games at %d playouts a move", n*l.Effort, l.Playouts)
}

// A judge runs the searches of one trial, and keeps their first error.
type judge struct {
	lab *lab
	rng *rand.Rand
	err error
}

// judged is [trials] for a trial that needs searches.
func judged[T any](l *lab, n int, trial func(*judge) T) []T {
	return trials(l, n, func(rng *rand.Rand) (T, error) {
		j := judge{lab: l, rng: rng}
		outcome := trial(&j)
		return outcome, j.err
	})
}

func (j *judge) search(p game.Position, factor int) estimate.Analysis {
	engine := j.lab.engine(j.rng, factor*j.lab.Playouts)
	j.lab.engineName.Store(new(engine.Engine(p.Board)))
	a, err := estimate.Search(j.lab.ctx, p, engine)
	if j.err == nil {
		j.err = err
	}
	return a
}

// blackWins returns Black's chance by a search of some multiple of the playouts.
func (j *judge) blackWins(p game.Position, factor int) float64 {
	chance := j.search(p, factor).WinRate
	if p.ToMove == game.White {
		return 1 - chance
	}
	return chance
}

// rate returns Black's chance on a contract.
func (j *judge) rate(b *game.Board, stones game.Set) float64 {
	return j.blackWins(contract(b, stones), ratingFactor)
}

// contested draws contracts until a short search gives each colour at least a 25% chance, or it has drawn many.
func (j *judge) contested(b *game.Board, draw func() game.Set) game.Set {
	const leastChance, tries = 0.25, 100
	stones := draw()
	for range tries {
		chance := j.blackWins(contract(b, stones), 1)
		if min(chance, 1-chance) >= leastChance || j.lab.ctx.Err() != nil {
			break
		}
		stones = draw()
	}
	return stones
}
