package opening

import (
	"fmt"
	"strings"

	"unlur/game"
	"unlur/solver"
)

// A Strategy tells one seat what to do until the game reaches a solved position.
// It has one step for each symmetry class, so branches may share a step.
type Strategy struct {
	Seat game.Seat
	// Start is the position as it was given, an image of the root's.
	Start game.Position
	Root  *Step
}

// A Step is a turn in a strategy.
//
// On the strategy's own turn it has either a stone and one branch, or a move that
// is safe because of Proved. On the opponent's turn it has a branch for each class
// of stones, and in the contract phase Proved answers a pass.
type Step struct {
	// Position is canonical. In the contract phase it is the one that a pass would give.
	Position game.Position
	// Seat is the seat to move.
	Seat game.Seat
	// Move is the strategy's move, or [game.NoMove] on the opponent's turn.
	Move game.Move
	// Proved is the value of Position if the strategy rests on it, and otherwise nil.
	Proved   *solver.Result
	Branches []Branch
}

// A Branch is a stone in a step's position, and the step of the class that it leads to.
// Where seat 1 lays several stones in a row, it is the first of them, and the step follows the last.
type Branch struct {
	Cell game.Cell
	Next *Step
}

// Steps returns each step once, every step after the one from which it is first reached.
func (s Strategy) Steps() []*Step {
	steps, seen := []*Step{s.Root}, map[*Step]bool{s.Root: true}
	for i := 0; i < len(steps); i++ {
		for _, b := range steps[i].Branches {
			if !seen[b.Next] {
				seen[b.Next] = true
				steps = append(steps, b.Next)
			}
		}
	}
	return steps
}

// String writes the strategy as a tree. Along each branch the cells are those of
// one game. A class that comes up again refers to the number of its first line.
func (s Strategy) String() string {
	w := treeWriter{numbers: map[*Step]int{}}
	root := s.Root
	switch {
	case len(root.Branches) > 0 && !root.Position.Board.HasContract():
		w.laid(s)
	case root.Seat == s.Seat:
		w.ownTurn(root, s.Start, "", "start")
	case len(root.Branches) == 0 && !root.Position.Board.HasContract():
		fmt.Fprintf(&w.out, "start: %s\n", verdict(root, s.Start))
	default:
		w.opposingTurn(root, s.Start, "")
	}
	return w.out.String()
}

type treeWriter struct {
	out     strings.Builder
	numbers map[*Step]int
}

// laid writes the stones that seat 1 lays, or seat 2's answer to each way to lay them.
func (w *treeWriter) laid(s Strategy) {
	for _, branch := range s.Root.Branches {
		p := branch.Next.Position
		if stones := p.Board.FormatCells(p.Stones[game.Black]); s.Seat == game.FirstSeat {
			fmt.Fprintf(&w.out, "start: play %s (%s)\n", stones, verdict(branch.Next, p))
		} else {
			w.ownTurn(branch.Next, p, "", "if "+stones)
		}
	}
}

// ownTurn writes the answer to an opposing move, in p, an image of the step's position.
func (w *treeWriter) ownTurn(step *Step, p game.Position, indent, after string) {
	b := p.Board
	move := image(fromCanonical(p), step.Move)
	fmt.Fprintf(&w.out, "%s%s: play %s", indent, after, b.MoveName(move))
	if len(step.Branches) == 0 {
		fmt.Fprintf(&w.out, " (%s)\n", verdict(step, p))
		return
	}
	next, p := step.Branches[0].Next, addStone(p, move.Cell())
	if number, seen := w.numbers[next]; seen {
		fmt.Fprintf(&w.out, ", and go on as in [%d], up to symmetry\n", number)
		return
	}
	w.numbers[next] = len(w.numbers) + 1
	fmt.Fprintf(&w.out, " [%d]\n", w.numbers[next])
	w.opposingTurn(next, p, indent+"  ")
}

func (w *treeWriter) opposingTurn(step *Step, p game.Position, indent string) {
	if step.Proved != nil {
		fmt.Fprintf(&w.out, "%sif pass: take White (%s)\n", indent, verdict(step, p))
	}
	toActual := fromCanonical(p)
	for _, branch := range step.Branches {
		c := toActual.Cell(branch.Cell)
		w.ownTurn(branch.Next, addStone(p, c), indent, "if "+p.Board.Name(c))
	}
}

func verdict(step *Step, p game.Position) string {
	text := "a draw"
	if colour, ok := step.Proved.Winner.Winner(); ok {
		text = [...]string{game.Black: "Black wins", game.White: "White wins"}[colour]
	}
	if p.Board.HasContract() {
		text = fmt.Sprintf("contract %s: %s", p.Board.FormatCells(p.Stones[game.Black]), text)
		if c := step.Proved.BestMove; c != game.NoCell {
			text += " by " + p.Board.Name(fromCanonical(p).Cell(c))
		}
	}
	if step.Proved.Basis.IsImported() {
		text += ", imported"
	}
	return text
}

// addStone adds a stone to a contract. White is then to move.
func addStone(p game.Position, c game.Cell) game.Position {
	p.ToMove = game.Black
	return p.Play(c)
}

// fromCanonical returns a symmetry that takes the canonical image of p, as a step has it, to p.
func fromCanonical(p game.Position) game.Symmetry {
	_, toStep := p.Canonical()
	return toStep.Inverse()
}

func image(s game.Symmetry, m game.Move) game.Move {
	if m.Cell() == game.NoCell {
		return m
	}
	return game.Place(s.Cell(m.Cell()))
}
