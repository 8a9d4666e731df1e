package schedule

import (
	"math"

	"unlur/solver/internal/arena"
	"unlur/solver/internal/order"
	"unlur/solver/internal/search"
)

// reaches bound how many times dearer than the cheapest win a move may look, and
// still get a task. Each is tried if there is no leaf within the one before.
var reaches = [...]float64{2, 8, math.Inf(1)}

const (
	// A position has work for one more task for each grainsPerTask grains that it has cost.
	grainsPerTask = 16
	// crowding is how much dearer a move looks when it has all the tasks that it has work for.
	crowding = 0.3
)

// load returns the tasks below a move, as a share of those that its position has work for.
func (d *descent) load(b *branch) float64 {
	if b == nil {
		return 0
	}
	return float64(b.tasks) / (1 + float64(b.work)/float64(d.grain.Split)/grainsPerTask)
}

// choose picks a move for a task, other than those that have been tried.
func (d *descent) choose(f *search.Frame, b *branch, moves, tried arena.Set) (order.Choice, bool) {
	if moves.Within(tried) {
		return order.Choice{}, false
	}
	if f.Order.LooksLost {
		return order.Unrivalled(d.nextToRefute(f, b, moves.Minus(tried))), true
	}
	return f.Order.Cheapest(moves, func(m arena.Cell, cost float64) float64 {
		if tried.Has(m) || cost > d.reach*float64(f.Order.Proof) && f.Order.Proof < order.MaxNumber {
			return math.Inf(1)
		}
		return cost * (1 + crowding*d.load(b.children[m]))
	})
}

// nextToRefute returns the strongest move that has room for a task, so
// that the others can use its lemmas. If none has, it returns the one with the least load.
func (d *descent) nextToRefute(f *search.Frame, b *branch, moves arena.Set) arena.Cell {
	var roomy arena.Set
	lightest := moves.First()
	for m := range moves.All() {
		if d.load(b.children[m]) < 1 {
			roomy = roomy.With(m)
		}
		if d.load(b.children[m]) < d.load(b.children[lightest]) {
			lightest = m
		}
	}
	if roomy.IsEmpty() {
		return lightest
	}
	return f.Order.Strongest(roomy)
}
