package connections

import (
	"context"

	"unlur/game"
	"unlur/graph/internal/shannon"
)

// forcingMoves returns the intrusions into safe links that threaten to cut them, and are no fouls.
func (n *network) forcingMoves(ctx context.Context, links []Link) []Forcing {
	_, opponentFouls := n.position.Immediate(n.colour.Other())
	_, ownFouls := n.position.Immediate(n.colour)
	var moves []Forcing
	for i, l := range links {
		if !l.Moves.IsEmpty() {
			continue
		}
		for intrusion := range l.Carrier.Minus(opponentFouls).All() {
			g := n.game(l.Ends, l.Carrier.Without(intrusion))
			answered := n.solver.Solve(ctx, g, shannon.Owner)
			if answered.Winner != shannon.Owner {
				continue
			}
			ignored := n.solver.Solve(ctx, g, shannon.Opponent)
			if ignored.Winner != shannon.Opponent {
				continue
			}
			f := Forcing{Intrusion: intrusion, Reply: answered.Move, Link: i}
			if ownFouls.Has(f.Reply) {
				f.Reply, f.Fouls = n.replyWithoutFoul(ctx, g, f.Reply, ownFouls)
			}
			moves = append(moves, f)
		}
	}
	return moves
}

// replyWithoutFoul returns a move that saves the link of g and is not among the fouls. If it
// finds none it returns foulReply, and whether every other move is proved to lose the link.
func (n *network) replyWithoutFoul(
	ctx context.Context, g shannon.Game, foulReply game.Cell, fouls game.Set,
) (reply game.Cell, onlyFouls bool) {
	onlyFouls = true
	for reply := range g.Empty.Minus(fouls).All() {
		winner := n.solver.Solve(ctx, g.Owning(game.SetOf(reply)), shannon.Opponent).Winner
		if winner == shannon.Owner {
			return reply, false
		}
		if winner != shannon.Opponent {
			onlyFouls = false
		}
	}
	return foulReply, onlyFouls
}
