// Package record reads and writes the files, links and pasted text in which
// players keep games of Unlur and Hex.
//
// [Read] and [Parse] detect the format and check the syntax. [Record.Game]
// referees the moves. Links are parsed and never fetched.
//
// A reader accounts for all of its input. What may belong to a game and was not
// read is an error or one of the [Record.Notes], and so is a rule set or a colour
// to move that the reader does not know.
package record

import (
	"errors"
	"fmt"

	"unlur/game"
)

// A Record is the main line of one game.
type Record struct {
	Board *game.Board
	Steps []Step
	// Ahead is the number of final moves that lie beyond the position that the
	// record shows. Only a hexworld link that was stepped back has any.
	Ahead int
	// Players are the names of the first and the second seat, where known.
	Players [2]string
	// Winner is the seat that the record says has won, which the moves need not bear out.
	Winner game.Seat
	// Format and Line say in which form, and on which line, the record was found.
	Format Format
	Line   int
	// Notes tell a person what the reader left out, such as side variations.
	Notes []string
}

// A Step is a move or a set-up.
type Step struct {
	// Move is [game.NoMove] in a set-up. In Hex, [game.Pass] gives the turn away.
	Move game.Move
	// OutOfTurn marks a resignation by the seat that is not to move.
	OutOfTurn bool
	// SetUp is nil in a move.
	SetUp *SetUp
}

// A SetUp edits the board. A colour that moves twice running has one between
// its moves, which changes only the turn.
type SetUp struct {
	Clear  game.Set
	Stones [2]game.Set // by colour; they replace what the cells held
	ToMove game.Colour
}

// FromMoves returns the record of a game that starts on the empty board.
func FromMoves(b *game.Board, moves ...game.Move) *Record {
	r := &Record{Board: b}
	for _, m := range moves {
		r.Steps = append(r.Steps, Step{Move: m})
	}
	return r
}

// FromPosition returns a record that sets up p and has no moves.
func FromPosition(p game.Position) *Record {
	setUp := &SetUp{Stones: p.Stones, ToMove: p.ToMove}
	return &Record{Board: p.Board, Steps: []Step{{Move: game.NoMove, SetUp: setUp}}, Format: Diagram}
}

// Moves returns the moves, without the set-ups.
func (r *Record) Moves() []game.Move {
	moves := make([]game.Move, 0, len(r.Steps))
	for _, s := range r.Steps {
		if s.SetUp == nil {
			moves = append(moves, s.Move)
		}
	}
	return moves
}

// Plies returns the number of moves. A pass, a swap and a resignation count.
func (r *Record) Plies() int {
	n := 0
	for _, s := range r.Steps {
		if s.SetUp == nil {
			n++
		}
	}
	return n
}

// Truncate returns a record of the first ply moves, and of any set-up that
// comes before the next move.
func (r *Record) Truncate(ply int) (*Record, error) {
	plies := r.Plies()
	if ply < 0 || ply > plies {
		return nil, fmt.Errorf("there is no ply %d: the record has plies 0 to %d", ply, plies)
	}
	short := *r
	short.Ahead = 0
	if ply < plies {
		end := r.stepOf(ply)
		short.Steps, short.Winner = r.Steps[:end:end], game.NoSeat
	}
	return &short, nil
}

// stepOf returns the index of the move that follows ply others, or else the number of steps.
func (r *Record) stepOf(ply int) int {
	for i, s := range r.Steps {
		if s.SetUp != nil {
			continue
		}
		if ply == 0 {
			return i
		}
		ply--
	}
	return len(r.Steps)
}

// Game referees the record up to the position that it shows, which is the last
// unless [Record.Ahead] is set. On an error it also returns the game up to the bad step.
func (r *Record) Game() (game.Game, error) {
	steps := r.Steps
	if r.Ahead > 0 {
		steps = steps[:r.stepOf(r.Plies()-r.Ahead)]
	}
	return r.replay(steps, nil)
}

// History referees the whole record. It returns the game before each of
// [Record.Moves], and then the game at the end.
func (r *Record) History() ([]game.Game, error) {
	var history []game.Game
	last, err := r.replay(r.Steps, func(before game.Game, _ Step) { history = append(history, before) })
	if err != nil {
		return nil, err
	}
	return append(history, last), nil
}

// replay calls visit, unless it is nil, before each move.
func (r *Record) replay(steps []Step, visit func(before game.Game, s Step)) (game.Game, error) {
	if r.Board == nil {
		return game.Game{}, errors.New("the record has no board")
	}
	g, plies := game.NewGame(r.Board), 0
	for i := 0; i < len(steps); {
		s := steps[i]
		switch {
		case s.SetUp != nil:
			if err := s.SetUp.apply(&g); err != nil {
				return g, &stepError{i, fmt.Errorf("set-up before move %d: %w", plies+1, err)}
			}
			i++
		case visit == nil && s.Move.Cell() != game.NoCell: // A run of stones is faster as a whole.
			run := stonesIn(steps[i:])
			played, err := g.PlayAll(run)
			i, plies = i+played, plies+played
			if err != nil {
				return g, r.illegal(i, plies+1, run[played], err)
			}
		default:
			if visit != nil {
				visit(g, s)
			}
			if err := s.play(&g); err != nil {
				return g, r.illegal(i, plies+1, s.Move, err)
			}
			i, plies = i+1, plies+1
		}
	}
	return g, nil
}

// A stepError is the referee's verdict on the step with the given index.
type stepError struct {
	step int
	error
}

func (e *stepError) Unwrap() error { return e.error }

func (r *Record) illegal(step, ply int, m game.Move, err error) error {
	return &stepError{step, fmt.Errorf("move %d (%s): %w", ply, r.Board.MoveName(m), err)}
}

// stonesIn returns the moves of the first steps, as long as they place stones.
func stonesIn(steps []Step) []game.Move {
	n := 0
	for n < len(steps) && steps[n].SetUp == nil && steps[n].Move.Cell() != game.NoCell {
		n++
	}
	moves := make([]game.Move, n)
	for i := range moves {
		moves[i] = steps[i].Move
	}
	return moves
}

func (s Step) play(g *game.Game) error {
	switch {
	case s.Move == game.Resign && g.Ending().Over():
		return nil // Engines resign when asked to move in a finished game.
	case s.Move == game.Resign && s.OutOfTurn:
		return g.ResignOutOfTurn()
	case s.Move == game.Pass && g.Position().Board.Kind() == game.Hex:
		return g.Skip()
	}
	return g.Play(s.Move)
}

func (s *SetUp) cells() game.Set {
	return s.Clear.Union(s.Stones[game.Black]).Union(s.Stones[game.White])
}

func (s *SetUp) apply(g *game.Game) error {
	p, edited := g.Position(), s.cells()
	if edited.IsEmpty() && g.Ending().Over() {
		return nil // A change of turn does not undo a resignation.
	}
	for c, stones := range s.Stones {
		p.Stones[c] = p.Stones[c].Minus(edited).Union(stones)
	}
	p.ToMove = s.ToMove
	return g.SetUp(p)
}
