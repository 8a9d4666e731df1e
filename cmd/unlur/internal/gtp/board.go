package gtp

import (
	"cmp"
	"fmt"
	"strings"

	"unlur/game"
)

// turn returns the state with the colour of an optional argument to move.
func (e *engine) turn(args []string) (state, error) {
	if len(args) == 0 || e.mismatch != nil {
		return e.state, e.mismatch
	}
	c, err := game.ParseColour(args[0])
	if err != nil {
		return e.state, failure{syntaxError, err}
	}
	return e.turnOf(c), nil
}

// reset starts a game. What the solver proved on another board is dropped, so
// that even its choice among winning moves owes nothing to that board.
func (e *engine) reset(b *game.Board) {
	if b != e.Board {
		e.analyst.Clear()
	}
	e.newGame(b)
	e.refusedSize, e.mismatch = "", nil
}

func (e *engine) newGame(b *game.Board) {
	e.state, e.history = start(b), nil
	e.clock.restart()
}

func (e *engine) boardSize(args []string) (string, error) {
	kind, size, rules := e.Board.Kind(), strings.Join(args, "x"), e.rules
	if len(args) == 2 && !e.gameChosen && rules == game.Standard {
		kind = game.Hex
	}
	if kind == game.Hex {
		rules = game.Standard
	} else if len(args) == 2 && args[0] == args[1] {
		size = args[0]
	}
	b, err := game.NewBoard(kind, size, rules)
	if err != nil {
		if len(args) == 2 {
			e.refusedSize = size
		}
		return "", failure{unacceptableSize, err}
	}
	e.reset(b)
	return "", nil
}

// setBoard carries out unlur-board, which names the game and the rules too. GTP has no command for those.
func (e *engine) setBoard(args []string) (string, error) {
	kind, badKind := game.ParseKind(args[0])
	rules, badRules := game.ParseRules(args[2])
	if err := cmp.Or(badKind, badRules); err != nil {
		return "", err
	}
	b, err := game.NewBoard(kind, args[1], rules)
	if err != nil {
		return "", failure{unacceptableSize, err}
	}
	e.rules, e.gameChosen = rules, true
	e.reset(b)
	return "", nil
}

func (e *engine) clearBoard([]string) (string, error) {
	e.newGame(e.Board)
	if e.refusedSize != "" {
		e.mismatch = fmt.Errorf("the size %.20s was refused: send another boardsize", e.refusedSize)
	}
	return "", nil
}

func (e *engine) play(args []string) (string, error) {
	c, err := game.ParseColour(args[0])
	if err != nil {
		return "", failure{syntaxError, err}
	}
	m, err := e.Board.ParseMove(args[1])
	if err != nil {
		return "", failure{illegalMove, err}
	}
	return "", e.move(c, m)
}

// playGame starts a game and makes the moves in turn. If one is illegal, the old game stays.
func (e *engine) playGame(args []string) (string, error) {
	oldState, oldHistory := e.state, e.history
	e.state, e.history = start(e.Board), nil
	for _, name := range args {
		if _, err := e.play([]string{e.mover().String(), name}); err != nil {
			e.state, e.history = oldState, oldHistory
			return "", err
		}
	}
	e.clock.restart()
	return "", nil
}

// move plays m. A resignation changes nothing and is not undone, as HexGui expects.
func (e *engine) move(c game.Colour, m game.Move) error {
	if m == game.Resign {
		return nil
	}
	next, err := e.after(c, m)
	if err != nil {
		return failure{illegalMove, fmt.Errorf("%s %s: %w", c, e.Board.MoveName(m), err)}
	}
	e.state, e.history, e.refusedSize = next, append(e.history, e.state), ""
	return nil
}

func (e *engine) undo([]string) (string, error) {
	last := len(e.history) - 1
	if last < 0 {
		return "", failure{text: cannotUndo}
	}
	e.state, e.history = e.history[last], e.history[:last]
	return "", nil
}

func (e *engine) showBoard([]string) (string, error) {
	status := fmt.Sprintf("%s to move", e.ToMove)
	switch end := e.Ending(); {
	case end.Outcome == game.Draw:
		status = "a draw"
	case end.Over():
		status = fmt.Sprintf("%s has won (%s)", end.Outcome, end.Reason)
	case e.inContract:
		status = "in the contract"
	}
	return fmt.Sprintf("\n%s, %s\n%s", e.Board, status, e.Diagram(nil)), nil
}

func (e *engine) finalScore([]string) (string, error) {
	if !e.Ending().Over() {
		return "", failure{text: cannotScore}
	}
	scores := [...]string{game.BlackWins: "B+", game.WhiteWins: "W+", game.Draw: "0"}
	return scores[e.Ending().Outcome], nil
}

func (e *engine) legalMoves(args []string) (string, error) {
	s, err := e.turn(args)
	switch {
	case err != nil || s.Ending().Over():
		return "", err
	case s.inContract:
		return strings.Join(append(s.Board.Names(s.Board.ContractMoves(s.Stones[game.Black])), "pass"), " "), nil
	case s.inOpening && s.ToMove == game.White:
		return strings.Join(append(s.Board.Names(s.Empty()), s.Board.MoveName(game.SwapSides)), " "), nil
	}
	return strings.Join(s.Board.Names(s.Empty()), " "), nil
}
