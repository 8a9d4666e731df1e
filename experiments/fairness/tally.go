package fairness

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
)

// A Rate counts cases: those known to be hits, those unknown, and all of them.
type Rate struct{ Hits, Unknown, All int }

// Low is the share of hits if no unknown case is one. Without cases it is NaN.
func (r Rate) Low() float64 { return float64(r.Hits) / float64(r.All) }

// High is the share of hits if every unknown case is one.
func (r Rate) High() float64 { return float64(r.Hits+r.Unknown) / float64(r.All) }

// A Tally sums up some classes. The zero value has none. Except in the fields that
// count classes, a class counts once for each of its contracts.
type Tally struct {
	Classes, UnknownClasses int
	// Contracts counts the contracts by their winner.
	Contracts [game.Draw + 1]int
	// Frontier counts the classes by their place.
	Frontier [MaximalWhite + 1]int
	// Flips and Hurts count the pairs of a contract and one more stone.
	Flips, Hurts Rate
	// Listed counts White's wins whose winning moves are all known, and WinningMoves those moves.
	Listed, WinningMoves int
	// Basis is exact if all classes are known, and Bounded if some are. It is imported if any class is.
	Basis basis.Basis

	proofs []proofSize
}

// A proofSize is the cost of a class that was solved alone.
type proofSize struct {
	lemmas, nodes float64
	contracts     int
}

// Tally sums up the classes in a range.
func (m *Measures) Tally(r contracts.Range) Tally {
	var t Tally
	for c := range m.Classes(r) {
		t.Add(c)
	}
	return t
}

// Add counts a class.
func (t *Tally) Add(c *Class) {
	t.Classes++
	if c.Winner == game.Unknown {
		t.UnknownClasses++
	}
	t.Contracts[c.Winner] += c.Orbit
	t.Frontier[c.Frontier]++
	level := basis.Bounded
	switch t.UnknownClasses {
	case 0:
		level = basis.Proved
	case t.Classes:
		level = basis.Unknown
	}
	t.Basis = level.Inherit(t.Basis).Inherit(c.Basis)

	free := c.Free().Len()
	count := func(r *Rate, hits, unknown game.Set) {
		r.Hits += c.Orbit * hits.Len()
		r.Unknown += c.Orbit * unknown.Len()
		r.All += c.Orbit * free
	}
	flips, mayFlip := c.Flips()
	count(&t.Flips, flips, mayFlip)
	hurts, mayHurt := c.Hurts()
	count(&t.Hurts, hurts, mayHurt)

	if c.Winner == game.WhiteWins && c.MovesListed() {
		t.Listed += c.Orbit
		t.WinningMoves += c.Orbit * c.WinningMoves.Len()
	}
	if c.Lemmas > 0 {
		t.proofs = append(t.proofs, proofSize{float64(c.Lemmas), float64(c.Nodes), c.Orbit})
	}
}

// Black returns Black's wins among the contracts.
func (t Tally) Black() Rate {
	r := Rate{Hits: t.Contracts[game.BlackWins], Unknown: t.Contracts[game.Unknown]}
	for _, n := range t.Contracts {
		r.All += n
	}
	return r
}

// MedianLemmas says how hard the contracts are to win: it returns bounds on the
// median size of their certificates. A contract without lemmas may have any size, so
// the bounds may be as wide as 0 and infinity. Where they are equal, that is the median.
func (t Tally) MedianLemmas() (low, high float64) {
	return t.median(func(p proofSize) float64 { return p.lemmas })
}

// MedianNodes is [Tally.MedianLemmas] for the nodes of the search. It too takes only
// those of contracts with lemmas, since only they were solved alone.
func (t Tally) MedianNodes() (low, high float64) {
	return t.median(func(p proofSize) float64 { return p.nodes })
}

func (t Tally) median(size func(proofSize) float64) (low, high float64) {
	if len(t.proofs) == 0 {
		return 0, math.Inf(1)
	}
	var sizes, weights []float64
	unmeasured := t.Black().All
	for _, p := range slices.SortedFunc(slices.Values(t.proofs),
		func(a, b proofSize) int { return cmp.Compare(size(a), size(b)) }) {
		sizes, weights = append(sizes, size(p)), append(weights, float64(p.contracts))
		unmeasured -= p.contracts
	}
	// The unmeasured contracts count first as the easiest, and then as the hardest.
	rest := []float64{float64(unmeasured)}
	low = stat.Quantile(0.5, stat.Empirical, slices.Concat([]float64{0}, sizes), slices.Concat(rest, weights))
	high = stat.Quantile(0.5, stat.Empirical, slices.Concat(sizes, []float64{math.Inf(1)}),
		slices.Concat(weights, rest))
	return low, high
}
