package game

import (
	"errors"
	"fmt"
	"strconv"
)

// A Move is a stone on a cell, or one of the constants below.
type Move int16

const (
	// NoMove stands for the absence of a move.
	NoMove Move = -1 - iota
	// Pass ends Unlur's contract. Whoever passes takes Black.
	Pass
	// SwapSides is the swap of Hex or of a pie, in which the board stays and the seats exchange colours.
	SwapSides
	// SwapPieces is Hex's swap in which the seats keep their colours, and the
	// first stone is mirrored in the long diagonal and changes colour.
	SwapPieces
	// Resign ends the game with a loss for the seat to move.
	Resign
)

// Place returns the move that puts a stone on c. It is [NoMove] for [NoCell].
func Place(c Cell) Move { return Move(c) }

// Cell returns the cell of a move that places a stone, and [NoCell] for any other.
func (m Move) Cell() Cell { return max(Cell(m), NoCell) }

// A Seat is one of the two players, whichever colour they come to hold.
type Seat uint8

// The seats. The first seat moves first.
const (
	NoSeat Seat = iota
	FirstSeat
	SecondSeat
)

func (s Seat) String() string { return strconv.Itoa(int(s)) }

// Other returns the opposing seat.
func (s Seat) Other() Seat {
	if s == NoSeat {
		return NoSeat
	}
	return FirstSeat + SecondSeat - s
}

// A Game referees moves. It is a value: a copy goes on by itself, which serves as undo.
type Game struct {
	position   Position
	ending     Ending
	plies      int
	seat       Seat // to move
	black      Seat // NoSeat during the contract
	inContract bool
	toLay      int8 // the stones that seat 1 has yet to lay, in an opening with a pie or with several stones
	pieOffered bool // seat 2 has yet to choose
}

// NewGame starts a game on the empty board, with the contract if the rules have one.
func NewGame(b *Board) Game {
	if b.HasContract() {
		return Game{position: b.Start(), seat: FirstSeat, inContract: true}
	}
	g := Game{position: b.Start(), seat: FirstSeat, black: FirstSeat}
	if s := b.settings; s.Opening == ByPie || s.Stones > 1 {
		g.toLay = int8(s.Stones)
	}
	return g
}

// Resume starts a game from a position, with no contract or pie. The first seat has the colour to move.
func Resume(p Position) (Game, error) {
	if err := p.Validate(); err != nil {
		return Game{}, err
	}
	g := Game{position: p, ending: p.Ending(), seat: FirstSeat, black: FirstSeat}
	if p.ToMove == White {
		g.black = SecondSeat
	}
	return g, nil
}

// Position returns the position. During the contract it is the one that a pass would give.
func (g *Game) Position() Position { return g.position }

// InContract reports whether nobody has passed yet in a game that has a contract.
func (g *Game) InContract() bool { return g.inContract }

// StonesToLay returns the number of stones that seat 1 has yet to lay for a pie, or for a handicap of several.
// Meanwhile it counts as Black, and is to move.
func (g *Game) StonesToLay() int { return int(g.toLay) }

// PieIsOffered reports whether seat 2 may now take Black by [SwapSides], in place of White's first move.
func (g *Game) PieIsOffered() bool { return g.pieOffered }

// PieIsAhead reports whether the stones that are being laid are for a pie.
func (g *Game) PieIsAhead() bool { return g.toLay > 0 && g.position.Board.settings.Opening == ByPie }

// TakesTurns reports whether the next stone is one of the game proper, after which the other colour moves.
func (g *Game) TakesTurns() bool { return !g.inContract && g.toLay <= 1 }

// Ending returns how the game ended, or the zero Ending if it goes on.
func (g *Game) Ending() Ending { return g.ending }

// Plies returns the number of moves played, a pass or a swap included.
func (g *Game) Plies() int { return g.plies }

// SeatToMove returns the seat whose turn it is.
func (g *Game) SeatToMove() Seat { return g.seat }

// SeatOf returns the seat that holds colour c, or [NoSeat] during the contract.
func (g *Game) SeatOf(c Colour) Seat {
	if c == Black {
		return g.black
	}
	return g.black.Other()
}

// WinnerSeat returns the seat that has won, or [NoSeat].
func (g *Game) WinnerSeat() Seat {
	if c, ok := g.ending.Outcome.Winner(); ok {
		return g.SeatOf(c)
	}
	return NoSeat
}

// Play makes a move. An illegal move is an error and leaves the game as it was.
func (g *Game) Play(m Move) error {
	var err error
	switch {
	case g.ending.Over():
		err = fmt.Errorf("the game already ended at move %d", g.plies)
	case m == Pass:
		err = g.pass()
	case m == SwapSides || m == SwapPieces:
		err = g.swap(m)
	case m == Resign:
		g.resign()
	default:
		err = g.place(m.Cell())
	}
	if err != nil {
		return err
	}
	g.plies++
	g.pieOffered = g.toLay == 1 && g.PieIsAhead() && m != Resign
	if g.toLay = max(g.toLay-1, 0); g.toLay > 0 && m != Resign {
		g.position.ToMove = Black
	} else {
		g.seat, g.toLay = g.seat.Other(), 0
	}
	return nil
}

// Replay referees a list of moves from the empty board. The moves are separated
// by spaces or commas. On an error it also returns the game up to the bad move.
func Replay(b *Board, moves string) (Game, error) {
	g := NewGame(b)
	for i, name := range splitList(moves) {
		m, err := b.ParseMove(name)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			return g, fmt.Errorf("move %d (%.40s): %w", i+1, name, err)
		}
	}
	return g, nil
}

func (g *Game) pass() error {
	if g.pieOffered {
		return errors.New("a pie has no pass: seat 2 takes Black by swap-sides, or plays White's first move")
	}
	if !g.inContract {
		return errors.New("a pass is legal only during the contract")
	}
	g.inContract, g.black = false, g.seat
	return nil
}

// resign during the contract counts as taking Black and losing.
func (g *Game) resign() {
	winner := g.position.ToMove.Other()
	if g.inContract {
		g.inContract, g.black, winner = false, g.seat, White
	}
	g.ending = Ending{winner.Wins(), ByResignation}
}

func (g *Game) swap(m Move) error {
	p := &g.position
	b, first := p.Board, p.ToMove.Other()
	switch {
	case b.kind == Hex && (g.plies != 1 || p.Stones[first].Len() != 1 || !p.Stones[p.ToMove].IsEmpty()):
		return errors.New("a swap is legal only as the second move")
	case b.kind == Hex:
	case b.settings.Opening != ByPie:
		return errors.New("only Hex has a swap, and a rule set with a pie")
	case !g.pieOffered || m != SwapSides:
		return errors.New("a pie's only swap is swap-sides, as seat 2's first move")
	}
	if m == SwapSides {
		g.black = g.black.Other()
		return nil
	}
	if b.width != b.height {
		return errors.New("a stone cannot be mirrored on an oblong board: use swap-sides")
	}
	x, y := b.XY(p.Stones[first].First())
	p.Stones[first] = Set{}
	*p = p.Play(b.At(y, x))
	return nil
}

func (g *Game) place(c Cell) error {
	p := &g.position
	b := p.Board
	if !b.cells.Has(c) {
		return fmt.Errorf("the cell is off the board (%s, size %s)", b.kind, b.Size())
	}
	if _, taken := p.At(c); taken {
		return fmt.Errorf("cell %s is already taken", b.Name(c))
	}
	if g.inContract {
		next, err := b.Contract(p.Stones[Black].With(c))
		if err == nil {
			*p = next
		}
		return err
	}
	mover := p.ToMove
	*p = p.Play(c)
	g.ending = b.Judge(mover, b.chainSides(c, p.Stones[mover]))
	if !g.ending.Over() && b.goals.AllowsDraws() && p.Empty().IsEmpty() {
		g.ending = Ending{Draw, ByFullBoard}
	}
	return nil
}

// chainSides returns the sides that the chain of c touches. It walks the chain
// cell by cell, which on a large board is several times faster than a flood.
func (b *Board) chainSides(c Cell, stones Set) Sides {
	var stack [CellLimit]Cell
	var touched Sides
	stack[0], stones = c, stones.Without(c)
	for n := 1; n > 0; {
		n--
		at := stack[n]
		touched |= b.touches[at]
		for _, next := range b.neighbours[at] {
			if word, bit := &stones.w[next>>6], uint64(1)<<(next&63); *word&bit != 0 {
				*word &^= bit
				stack[n] = next
				n++
			}
		}
	}
	return touched
}
