package record

import (
	"errors"
	"fmt"

	"unlur/game"
	"unlur/internal/enum"
)

// A Format is a way to write a record.
type Format uint8

const (
	// MoveList is the moves as text, with or without move numbers.
	MoveList Format = iota
	// Diagram is a position drawn as text.
	Diagram
	// SGF is Hex SGF as HexGui writes it.
	SGF
	// LittleGolem is that site's dialect of SGF for Hex.
	LittleGolem
	// HexWorld is a link to the Hex board of hexworld.org.
	HexWorld
	// Trmph is a link to the Hex board of trmph.com.
	Trmph
	// AbstractPlay is that site's JSON record of a game. Hex is read, and Unlur also written.
	AbstractPlay
	// HexWiki is that site's markup for a position of Hex.
	HexWiki
)

var formatNames = []string{"moves", "diagram", "sgf", "littlegolem", "hexworld", "trmph", "abstractplay", "hexwiki"}

func (f Format) String() string {
	if int(f) >= len(formatNames) {
		return fmt.Sprintf("format %d", uint8(f))
	}
	return formatNames[f]
}

// ParseFormat reads the name of a format, in either letter case.
func ParseFormat(name string) (Format, error) {
	return enum.Parse[Format]("record format", name, formatNames)
}

// Encode referees the record and writes it in the given format, with a final
// newline. Records so written can be joined into one file. It is an error if
// the format cannot hold the game, the size, the rules or a step. [Diagram]
// and [HexWiki] hold only the position that the record shows.
func (r *Record) Encode(f Format) (string, error) {
	last, err := r.replay(r.Steps, nil)
	if err != nil {
		return "", err
	}
	var text string
	switch f {
	case MoveList:
		text, err = r.encodeMoveList()
	case Diagram:
		text, err = r.encodeDiagram()
	case SGF:
		text, err = r.encodeSGF(&last)
	case LittleGolem:
		text, err = r.encodeLittleGolem(&last)
	case HexWorld:
		text, err = r.encodeHexWorld()
	case Trmph:
		text, err = r.encodeTrmph()
	case AbstractPlay:
		text, err = r.encodeAbstractPlay(&last)
	case HexWiki:
		text, err = r.encodeWiki()
	default:
		return "", fmt.Errorf("unknown record %s", f)
	}
	if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", f, err)
	}
	return text, nil
}

// plainGame returns an error unless the record is a game of the given kind in
// which the seats take turns from the empty board.
func (r *Record) plainGame(kind game.Kind) error {
	if err := r.requireKind(kind); err != nil {
		return err
	}
	if r.Plies() == len(r.Steps) {
		return nil
	}
	if kind == game.Unlur {
		return errors.New("it has no set-up stones: use diagram")
	}
	return errors.New("it has no set-up stones, and Black starts and turns alternate: use sgf or diagram")
}

func (r *Record) requireKind(kind game.Kind) error {
	switch {
	case r.Board.Kind() == kind:
		return nil
	case kind == game.Hex:
		return errors.New("it holds only Hex, and the game is Unlur: use abstractplay, moves or diagram")
	}
	return errors.New("it holds only Unlur, and the game is Hex: use sgf, hexworld, moves or diagram")
}

// actor returns the colour that makes step s in the game before it.
func (s Step) actor(before *game.Game) game.Colour {
	if s.OutOfTurn {
		return before.Position().ToMove.Other()
	}
	return before.Position().ToMove
}

// winnerSeat returns who won on the board, or else who the record says won.
func (r *Record) winnerSeat(last *game.Game) game.Seat {
	if last.Ending().Over() {
		return last.WinnerSeat()
	}
	return r.Winner
}
