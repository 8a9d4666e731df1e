package claims

import (
	"math"
	"math/rand/v2"

	"unlur/experiments/atlas"
	"unlur/experiments/internal/groups"
	"unlur/game"
	"unlur/internal/placement"
)

// The advice on contracts: U16 to U18, and U20. Each test has a control, which shows that it can
// come out the other way.

// mostly is the share that the article's "usually", "generally" and "typical" must exceed.
const mostly = 0.5

// A lengthTrial is Black's chance on one random contract of each length of a family, from one stone up.
type lengthTrial []float64

// fairAt returns the share of a family's contracts, of those rated near even, that have from least to most stones.
func fairAt(all []lengthTrial, least, most int) interval {
	var lengths []int
	for _, trial := range all {
		for i, chance := range trial {
			if atlas.IsNearEven(chance) {
				lengths = append(lengths, i+1)
			}
		}
	}
	return shareOf(lengths, func(n int) bool { return n >= least && n <= most })
}

func fairLengths(l *lab) (f Finding) {
	const samples, longest, hardlyEver = 100, 7, 0.05
	b := l.unlur(playedSide, game.Standard)
	family := func(fixed, from game.Set) []lengthTrial {
		return judged(l, samples, func(j *judge) (chances lengthTrial) {
			for stones := 1; stones <= longest; stones++ {
				chances = append(chances, j.rate(b, pick(j.rng, from, stones-fixed.Len()).Union(fixed)))
			}
			return chances
		})
	}
	centre := family(ring(b, 0, 0), ring(b, 1, 4))
	near := family(game.Set{}, ring(b, 1, 2))
	far := family(game.Set{}, ring(b, 3, 4))
	if l.failed() {
		return f
	}
	withCentre, nearCentre, control := fairAt(centre, 2, 3), fairAt(near, 3, 4), fairAt(far, 2, 3)
	farEnough := shareOf(far, func(t lengthTrial) bool { return t[3-1] >= atlas.EvenLow })
	f.Verdict = controlled(weakest(withCentre.above(mostly), nearCentre.above(mostly), farEnough.below(hardlyEver)),
		control.below(mostly))
	f.say("Searches of %d playouts rated %d random contracts of side 6 for each family and each length up to %d. A "+
		"rating of %.0f%% to %.0f%% for Black stands in for fairness, "+
		"though it does not show that a single contract is fair.",
		ratingFactor*l.Playouts, samples*l.Effort, longest, 100*atlas.EvenLow, 100*atlas.EvenHigh)
	f.say("Of those so rated with the centre, %s have 2 or 3 stones. "+
		"Of those within two steps of it, %s have 3 or 4. The claim needs over half of each.", withCentre, nearCentre)
	f.say("Three stones further out are enough in %s, where it needs under %.0f%%.", farEnough, 100*hardlyEver)
	f.say("As a control, %s of those so rated out there have 2 or 3 stones.", control)
	return f
}

// prefers returns how often a search rates the first contract of a pair better for Black than the second.
func (l *lab) prefers(b *game.Board, pairs int, draw func(*rand.Rand) (first, second game.Set)) interval {
	better := judged(l, pairs, func(j *judge) bool {
		first, second := draw(j.rng)
		return j.rate(b, first) > j.rate(b, second)
	})
	return shareOf(better, func(hit bool) bool { return hit })
}

// contrast returns two random contracts that are alike in one measure, and of which the first is
// greater in another by at least a gap.
func contrast(
	rng *rand.Rand, b *game.Board, alike, differ func(*game.Board, game.Set) float64, gap float64,
) (greater, less game.Set) {
	const stones, tolerance = 4, 0.1
	for {
		greater, less = pick(rng, b.Interior(), stones), pick(rng, b.Interior(), stones)
		if math.Abs(alike(b, greater)-alike(b, less)) < tolerance && differ(b, greater)-differ(b, less) >= gap {
			return greater, less
		}
	}
}

func spreadAndCentral(l *lab) (f Finding) {
	const pairs, often = 300, 0.6
	b := l.unlur(playedSide, game.Standard)
	spread := l.prefers(b, pairs, func(rng *rand.Rand) (game.Set, game.Set) {
		return contrast(rng, b, placement.Distance, placement.Spread, 2)
	})
	central := l.prefers(b, pairs, func(rng *rand.Rand) (game.Set, game.Set) {
		outer, inner := contrast(rng, b, placement.Spread, placement.Distance, 1)
		return inner, outer
	})
	control := l.prefers(b, 2*pairs, func(rng *rand.Rand) (game.Set, game.Set) {
		return contrast(rng, b, placement.Distance, placement.Distance, math.Inf(-1))
	})
	f.Verdict = controlled(weakest(spread.above(often), central.above(often)), control.below(often))
	f.say("Searches of %d playouts rated %d pairs of four-stone contracts on side 6 for each part, "+
		"which needs over %.0f%%.", ratingFactor*l.Playouts, pairs*l.Effort, 100*often)
	f.say("At equal distance from the centre, the more spread one is better for Black in %s. "+
		"At equal spread, the more central one is in %s.", spread, central)
	f.say("As a control, of two random contracts at equal distance the first is better in %s.", control)
	l.sayGroups(&f, "more spread", "less spread", placement.Spread)
	l.sayGroups(&f, "farther out", "nearer the centre", placement.Distance)
	return f
}

// An influenceTrial says of two further stones whether they lie next to the contract: the one that
// helps Black least, and a random one.
type influenceTrial struct{ least, random bool }

func adjacentMattersLeast(l *lab) (f Finding) {
	const samples, stones = 60, 3
	b := l.unlur(playedSide, game.Standard)
	all := judged(l, samples, func(j *judge) influenceTrial {
		base := j.contested(b, func() game.Set { return pick(j.rng, b.Interior(), stones) })
		free, least, leastChance := b.Interior().Minus(base), game.NoCell, math.Inf(1)
		for c := range free.All() {
			if chance := j.blackWins(contract(b, base.With(c)), 1); chance < leastChance {
				least, leastChance = c, chance
			}
		}
		return influenceTrial{b.Grow(base).Has(least), b.Grow(base).Meets(pick(j.rng, free, 1))}
	})
	least := shareOf(all, func(t influenceTrial) bool { return t.least })
	control := shareOf(all, func(t influenceTrial) bool { return t.random })
	f.Verdict = controlled(least.above(mostly), control.below(mostly))
	f.say("On %d close three-stone contracts of side 6, a search of %d playouts rated every fourth stone.",
		samples*l.Effort, l.Playouts)
	f.say("The one that helps Black least lies next to a stone in %s, where the claim needs over half. "+
		"As a control, a random one does in %s.", least, control)
	next, apart := adjacentFlips(l.measure(4, game.Standard))
	f.say("Exactly, on side 4 a stone next to the contract turns a win of White in %s of the cases, "+
		"and one apart from it in %s.", groups.Percent(next), groups.Percent(apart))
	if f.Verdict == Supported && !(next.High() < apart.Low()) {
		f.Verdict, f.whateverTheEffort = Undecided, true
		f.say("So the proofs do not bear the estimate out, and an estimate cannot overrule them.")
	}
	return f
}

// blocks returns the stones of two chains near opposite sides, in the order in which they grow.
func blocks(rng *rand.Rand, b *game.Board, stones int) []game.Cell {
	var chains [2]game.Set
	var order []game.Cell
	for i := range stones {
		room := b.Grow(b.Grow(b.Side(3 * (i % 2)))).Intersect(b.Interior())
		if chain := chains[i%2]; !chain.IsEmpty() {
			room = room.Intersect(b.Grow(chain)).Minus(chain)
		}
		c := pick(rng, room, 1).First()
		chains[i%2], order = chains[i%2].With(c), append(order, c)
	}
	return order
}

// A blockTrial is Black's chance on a block contract of six stones, and with one and with two more.
type blockTrial struct{ six, seven, eight float64 }

func blockContract(l *lab) (f Finding) {
	const samples = 200
	b := l.unlur(playedSide, game.Standard)
	answered := func(stones []game.Cell) game.Position { return contract(b, game.SetOf(stones...)).Play(b.Centre()) }
	all := judged(l, samples, func(j *judge) blockTrial {
		order := blocks(j.rng, b, 8)
		rate := func(n int) float64 { return j.blackWins(answered(order[:n]), ratingFactor) }
		return blockTrial{rate(6), rate(7), rate(8)}
	})
	needsMore := shareOf(all, func(t blockTrial) bool {
		return t.six < atlas.EvenLow && max(t.seven, t.eight) >= atlas.EvenLow
	})
	enough := shareOf(all, func(t blockTrial) bool { return t.six >= atlas.EvenLow })
	control := shareOf(all, func(t blockTrial) bool { return t.eight > t.six })
	f.Verdict = NotTestable
	f.say("The claim is about one diagram, which is lost. In its place %d of its family were drawn: "+
		"two chains within two steps of opposite sides of side 6, answered by White in the centre.", samples*l.Effort)
	f.say("By searches of %d playouts, six stones leave Black under %.0f%% and one or two more reach that in %s. "+
		"Six are enough in %s.",
		ratingFactor*l.Playouts, 100*atlas.EvenLow, needsMore, enough)
	f.say("As a control, two more stones raise Black's chance in %s. "+
		"So the family has contracts of both kinds, and says nothing of the lost one.", control)
	f.show(answered(blocks(l.rng, b, 6)), game.Set{}, "One contract of the family, with White's answer.")
	return f
}
