package game

// PlayAll makes the moves as [Game.Play] does, several times faster on a long
// game. It returns how many were legal, and the error of the next.
func (g *Game) PlayAll(moves []Move) (int, error) {
	slowUntil := 0
	for i := 0; i < len(moves); i++ {
		if i >= slowUntil && !g.inContract && g.toLay == 0 && !g.pieOffered && !g.ending.Over() {
			n, ok := g.placeQuietly(moves[i:])
			slowUntil = i + n + 1
			if ok {
				i += n
			}
		}
		if err := g.Play(moves[i]); err != nil {
			return i, err
		}
	}
	return len(moves), nil
}

// placeQuietly takes the stones with which moves begin, except for the last, and
// returns their number. It plays them all, or reports false if one of them ends the game.
//
// A chain that has ended the game still does when stones are added. So if no
// chain has ended it after all these stones, none did after fewer.
func (g *Game) placeQuietly(moves []Move) (int, bool) {
	p, n := g.position, 0
	b, empty := p.Board, p.Empty()
	for ; n+1 < len(moves) && moves[n+1] >= 0 && empty.Has(moves[n].Cell()); n++ {
		c := moves[n].Cell()
		empty.w[c>>6] &^= 1 << (c & 63)
		p.Stones[p.ToMove].w[c>>6] |= 1 << (c & 63)
		p.ToMove = p.ToMove.Other()
	}
	if empty.IsEmpty() {
		return n, false
	}
	// Every shape touches one of the first half of the sides.
	var seeds Set
	for _, side := range b.sides[:len(b.sides)/2] {
		seeds = seeds.Union(side)
	}
	for c, stones := range p.Stones {
		for rest := stones.Intersect(seeds); !rest.IsEmpty(); {
			chain := b.Flood(SetOf(rest.First()), stones)
			if b.Judge(Colour(c), b.Touched(chain)).Over() {
				return n, false
			}
			rest = rest.Minus(chain)
		}
	}
	g.position, g.plies = p, g.plies+n
	if n%2 == 1 {
		g.seat = g.seat.Other()
	}
	return n, true
}
