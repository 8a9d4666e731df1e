package paper

import (
	"fmt"
	"slices"

	"unlur/experiments/fairness"
	"unlur/game"
)

// maxReplies is the most classes of replies that get a board each.
const maxReplies = 3

func (w *writer) strategy(m *fairness.Measures) {
	w.begin("Who wins " + name(m.Board))
	first := w.figure(firstMoves(m))
	w.say(importWarning(m), opening(m), first.Label, "has the value of each first stone.",
		"A stone wins if it leaves the other seat nothing: a pass would lose as Black, and every further stone would lose too.")
	w.show(first)

	start, wins := central(m)
	if !wins {
		return
	}
	replies := replyClasses(m, start)
	if len(replies) == 0 || len(replies) > maxReplies {
		return
	}
	var boards []Figure
	trapped := true
	for _, reply := range replies {
		boards = append(boards, w.figure(answers(m, start, reply)))
		trapped = trapped && endsAtOnce(m, game.SetOf(start, reply))
	}
	w.say(fmt.Sprintf("After %s the second seat cannot pass, for White wins that contract. Up to symmetry it has %s to place (%s).",
		m.Board.Name(start), counted(len(replies), "stone", "stones"), labels(boards)),
		when(trapped, "Against each, the first seat has a third stone that ends the bargaining: White still wins the contract, but Black wins it with any fourth stone. "+
			"The second seat can then pass and lose as Black, or add a stone, on which the first seat passes and wins as Black."),
		"So with perfect play the contract does not balance this board: the first seat wins, and it is the second seat that picks the colour with which it loses.")
	w.show(boards...)
}

// central returns the winning first stone that is nearest to the centre.
func central(m *fairness.Measures) (best game.Cell, found bool) {
	b := m.Board
	for _, o := range m.Options(game.Set{}) {
		if o.Move != game.Pass && o.Value == fairness.Win && (!found || b.Distance(o.Move.Cell(), b.Centre()) < b.Distance(best, b.Centre())) {
			best, found = o.Move.Cell(), true
		}
	}
	return best, found
}

// replyClasses returns one second stone of each class.
func replyClasses(m *fairness.Measures, first game.Cell) (replies []game.Cell) {
	seen := map[game.Position]bool{}
	for reply := range m.Board.ContractMoves(game.SetOf(first)).All() {
		if class, _ := m.Find(game.SetOf(first, reply)).Position.Canonical(); !seen[class] {
			seen[class], replies = true, append(replies, reply)
		}
	}
	return replies
}

// endsAtOnce reports whether the seat to move has a stone that makes a contract which White wins, and Black with any further stone.
func endsAtOnce(m *fairness.Measures, contract game.Set) bool {
	return slices.ContainsFunc(m.Options(contract), func(o fairness.Option) bool {
		return o.Move != game.Pass && o.Value == fairness.Win && m.Find(contract.With(o.Move.Cell())).Frontier == fairness.MaximalWhite
	})
}
