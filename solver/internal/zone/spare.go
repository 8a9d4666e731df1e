package zone

// A spare stone is one that the winner has beyond those of a proof, as after it has answered an intrusion into a
// bridge. The two rules here let one proof serve before and after such an exchange.

// Tolerates reports whether claim 3 lets the winner have the spare stones.
func (z *Zone) Tolerates(spare set) bool {
	return spare.Within(z.Harmless.Minus(z.Unpaired()).Minus(z.Loser))
}

// EmptyWith returns the cells that must be empty once the winner has spare stones that the zone tolerates.
// A pair with one of those is settled: by claim 3 the loser may have its other cell.
func (z *Zone) EmptyWith(spare set) set {
	empty := z.Empty
	if spare.Meets(z.Pairs.Cells) {
		for _, p := range z.Pairs.List() {
			if p.Cells().Meets(spare) {
				empty = empty.Minus(p.Cells())
			}
		}
	}
	return empty
}

// AddSpare restates the zone for the winner's stones together with spare ones that it tolerates.
// The other pairs and harmless cells stay, since claims 3 and 4 speak of any choice of them at once.
func (z *Zone) AddSpare(spare set) {
	z.Empty = z.EmptyWith(spare)
	z.Pairs.Break(spare)
}

// Mend makes a pair of two unpaired cells in the zone of a loss. The zones in with are those of two more losses, in
// which the winner also has a stone on p[0], or on p[1]. If they do not allow it, it only reports false.
//
// While both cells are empty, z holds. Once the winner has one of them, the zone for that stone holds, which must
// not care who has the other cell. So their union has the claims of a pair, and no position above has to refute an
// intrusion again. The winner may also come to own both cells, so each zone must find the other's cell harmless.
func (z *Zone) Mend(p Pair, with *[2]Zone) bool {
	first, second := &with[0], &with[1]
	needed := first.Empty.Union(first.Loser).Union(second.Empty).Union(second.Loser)
	if needed.Meets(p.Cells()) || !first.Harmless.Has(p[1]) || !second.Harmless.Has(p[0]) {
		return false
	}
	z.Add(first)
	z.Add(second)
	z.Harmless = z.Harmless.Union(p.Cells())
	z.Pairs.Add(p)
	return true
}
