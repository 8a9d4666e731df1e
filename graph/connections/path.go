package connections

import (
	"context"
	"slices"

	"unlur/game"
	"unlur/graph/internal/shannon"
	"unlur/graph/internal/shape"
)

// boardNodes limits each search of a whole board.
const boardNodes = 5000

// bestPath returns the best spanning path over all the colour's shapes, or nil if each is cut.
func (n *network) bestPath(ctx context.Context) *Path {
	var best *Path
	for _, sides := range n.board.Goals().Winning(n.colour) {
		maxMoves := game.CellLimit
		if best != nil {
			maxMoves = best.Moves.Len()
		}
		r := n.connect(ctx, sideNodes(sides), maxMoves)
		if r != nil {
			best = better(best, n.path(sides, n.split(ctx, r.steps)))
		}
	}
	if best == nil {
		return nil
	}

	// The searches that follow are few, and may be larger.
	n.solver.Limit = boardNodes
	defer func() { n.solver.Limit = stepNodes }()
	best = n.shorten(ctx, best)
	best.Forcing = n.forcingMoves(ctx, best.Links)
	return best
}

// better returns the better of two paths, and old if they are equal. old may be nil.
// It prefers fewer moves, then a proved win, then no risk of a foul, then a smaller carrier.
func better(old, next *Path) *Path {
	var nextIsBetter bool
	switch {
	case old == nil:
		nextIsBetter = true
	case next.Moves.Len() != old.Moves.Len():
		nextIsBetter = next.Moves.Len() < old.Moves.Len()
	case next.Wins != old.Wins:
		nextIsBetter = next.Wins
	case next.CanFoul != old.CanFoul:
		nextIsBetter = !next.CanFoul
	default:
		nextIsBetter = next.Carrier.Len() < old.Carrier.Len()
	}
	if nextIsBetter {
		return next
	}
	return old
}

// split cuts a route into links at its chains.
func (n *network) split(ctx context.Context, steps []Step) []Link {
	var links []Link
	rest := slices.Clone(steps)
	for len(rest) > 0 {
		var group []Step
		group, rest = n.takeLink(rest)
		l := n.link(ctx, n.endsOf(group), group)
		if !l.Moves.IsEmpty() || !l.Carrier.IsEmpty() {
			links = append(links, l)
		}
	}
	return links
}

// takeLink removes the first step, and all that hang together with it through empty cells.
func (n *network) takeLink(steps []Step) (group, rest []Step) {
	group, rest = []Step{steps[0]}, steps[1:]
	moves := n.moves(steps[0])
	for {
		i := slices.IndexFunc(rest, func(s Step) bool { return n.moves(s).Meets(moves) })
		if i < 0 {
			return group, rest
		}
		group = append(group, rest[i])
		moves = moves.Union(n.moves(rest[i]))
		rest = slices.Delete(rest, i, i+1)
	}
}

// endsOf returns the chains and sides among the steps' nodes.
func (n *network) endsOf(steps []Step) []Node {
	var ends []Node
	for _, s := range steps {
		for _, node := range []Node{s.From, s.To} {
			if !n.empty.Has(node.Cell()) && !slices.Contains(ends, node) {
				ends = append(ends, node)
			}
		}
	}
	return ends
}

// path sums up links that join the given sides.
func (n *network) path(sides game.Sides, links []Link) *Path {
	p := &Path{Sides: sides, Links: links, Weakest: -1}
	for i, l := range links {
		p.Moves = p.Moves.Union(l.Moves)
		p.Carrier = p.Carrier.Union(l.Carrier)
		if i == 0 || weaker(l, links[p.Weakest]) {
			p.Weakest = i
		}
	}
	p.CanFoul = shape.CanFoul(n.position, n.colour, p.Moves.Union(p.Carrier))
	p.Wins = n.wins(p)
	return p
}

// weaker reports whether a needs more moves than b, or as many and a larger carrier.
func weaker(a, b Link) bool {
	if a.Moves.Len() != b.Moves.Len() {
		return a.Moves.Len() > b.Moves.Len()
	}
	return a.Carrier.Len() > b.Carrier.Len()
}

// wins reports whether a path proves a win. The owner who follows it completes
// its shape first, if that crosses every winning shape of the opponent, and no foul is on the way.
func (n *network) wins(p *Path) bool {
	if ending := n.position.Ending(); ending.Over() {
		return ending.Outcome == n.colour.Wins() && len(p.Links) == 0
	}
	safe := p.Moves.IsEmpty() || (p.Moves.Len() == 1 && n.position.ToMove == n.colour)
	return safe && n.board.Goals().Blocks(p.Sides, n.colour.Other()) && !p.CanFoul
}

// shorten searches the whole board for a path of no move or one, where the best route needs more.
func (n *network) shorten(ctx context.Context, best *Path) *Path {
	// A shape needs no move if it holds with the opponent to move, and one if it holds with the owner to move.
	moverFor := []shannon.Player{0: shannon.Opponent, 1: shannon.Owner}
	least := 0 // fewer moves are proved not to be enough
	for moves, mover := range moverFor {
		if moves >= best.Moves.Len() {
			break
		}
		allRefuted := true
		for _, sides := range n.board.Goals().Winning(n.colour) {
			g := n.game(sideNodes(sides), n.empty)
			r := n.solver.Solve(ctx, g, mover)
			if r.Winner != shannon.Opponent {
				allRefuted = false
			}
			if r.Winner != shannon.Owner {
				continue
			}
			l := Link{Ends: sideNodes(sides)}
			if mover == shannon.Owner {
				l.Moves = game.SetOf(r.Move)
			}
			l.Carrier, _ = n.solver.Shrink(ctx, g.Within(r.Carrier).Owning(l.Moves))
			best = better(best, n.path(sides, []Link{l}))
		}
		if allRefuted {
			least = moves + 1
		}
	}
	best.Least = best.Moves.Len() <= least
	return best
}
