package arena

// Two neighbouring cells are a bridge of some stones if every cell that touches both has one of those stones. On the
// border there is only one such cell. Bridges only tell the search where to look, and no result rests on them.

// BridgePartners returns those of the cells that make a bridge of the stones with x.
func (a *Arena) BridgePartners(x Cell, cells, stones Set) (partners Set) {
	around := a.Near[x%MaxCells]
	for y := range around.Intersect(cells).All() {
		if a.Near[y].Intersect(around).Within(stones) {
			partners = partners.With(y)
		}
	}
	return partners
}

// InBridges returns those of the cells that make a bridge of the stones with one of the partners.
func (a *Arena) InBridges(cells, partners, stones Set) (found Set) {
	for x := range cells.All() {
		if a.Near[x].Meets(stones) && !a.BridgePartners(x, partners, stones).IsEmpty() {
			found = found.With(x)
		}
	}
	return found
}
