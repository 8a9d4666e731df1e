package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"unlur/game"
	"unlur/game/record"
	"unlur/internal/table"
)

// PositionFlags are the board flags with --black, --white, --to-move, --moves and --contract.
type PositionFlags struct {
	*BoardFlags
	// Records is the argument, which names a position too.
	Records *RecordFlags

	black, white, toMove, moves, contract string
}

// AddPositionFlags gives a command the board flags, and the flags and the argument that name a position.
func AddPositionFlags(cmd *cobra.Command) *PositionFlags {
	f := &PositionFlags{BoardFlags: AddBoardFlags(cmd)}
	f.Records = AddRecordFlags(f.BoardFlags)
	cmd.Flags().StringVar(&f.black, "black", "", "Black's `CELLS`, such as b2,c3")
	cmd.Flags().StringVar(&f.white, "white", "", "White's `CELLS`")
	cmd.Flags().StringVar(&f.toMove, "to-move", "",
		"the `COLOUR` to move: black or white (default: White where there is "+
			"a contract; otherwise Black, unless Black has more stones)")
	cmd.Flags().StringVar(&f.moves, "moves", "", "the position after these `MOVES`, such as \"c3 pass b2\"")
	cmd.Flags().StringVar(&f.contract, "contract", "",
		"the position with these contract `CELLS` placed, before any pass (- is none)")
	return f
}

// Given reports whether the user gave an argument, --black, --white, --to-move, --moves or --contract.
func (f *PositionFlags) Given() bool {
	return f.Records.Given() || f.stonesGiven() || f.cmd.Flags().Changed("moves") || f.cmd.Flags().Changed("contract")
}

func (f *PositionFlags) stonesGiven() bool {
	changed := f.cmd.Flags().Changed
	return changed("black") || changed("white") || changed("to-move")
}

// Game returns the game at the position that the argument or the flags name.
// With no flag that is the empty board after a pass. After --contract, and perhaps after
// --moves, the game is still in its contract, and its Position is the one that a pass would give.
func (f *PositionFlags) Game() (game.Game, error) {
	e, err := f.entry()
	return e.Game, err
}

// Position returns the position of [PositionFlags.Game].
func (f *PositionFlags) Position() (game.Position, error) {
	g, err := f.Game()
	return g.Position(), err
}

// Contract returns the position of [PositionFlags.Game] for a command that studies the
// contract phase, and a usage error if the game is past it. Black stones that were set up
// count as a contract, and a board without a contract passes while it is empty.
func (f *PositionFlags) Contract() (game.Position, error) {
	g, err := f.Game()
	if err != nil {
		return game.Position{}, err
	}
	p := g.Position()
	if g.InContract() || g.Plies() == 0 && p == p.Board.Start() {
		return p, nil
	}
	if g.Plies() > 0 || !p.Stones[game.White].IsEmpty() || p.ToMove != p.Board.Start().ToMove {
		return p, Usagef("%s takes a contract, and this position is past it: stop before the pass, or use solve",
			f.cmd.Name())
	}
	p, err = p.Board.Contract(p.Stones[game.Black])
	return p, Usage(err)
}

// PositionColumns are the columns of a file of positions. A column contract stands for black.
func PositionColumns() table.Columns {
	return table.Columns{
		Required: []string{"black", "white"},
		Or:       []string{"contract", "black"},
		Optional: []string{"to_move", "game", "size", "rules", "error"},
	}
}

// CheckPositions is [BoardFlags.CheckTable] for a table with [PositionColumns]. It also says
// on standard error which defaults stand in for columns that the table lacks.
func (f *BoardFlags) CheckPositions(rows *table.Reader) error {
	if err := f.CheckTable(rows); err != nil || !rows.Has("black") {
		return err
	}
	if !rows.Has("white") {
		f.cmd.PrintErrln("unlur: the table has no column white, so no row has white stones")
	}
	if !rows.Has("to_move") {
		f.cmd.PrintErrln("unlur: the table has no column to_move, so each row has the default colour to move")
	}
	return nil
}

// PositionOf returns the position in a row with [PositionColumns]. With an error
// it still has its Board, if that much was good.
func (f *BoardFlags) PositionOf(row table.Record) (game.Position, error) {
	if row.Err != nil {
		return game.Position{}, row.Err
	}
	black, white := cmp.Or(row.Get("black"), row.Get("contract")), row.Get("white")
	b, err := f.BoardOf(row)
	if failure := row.Get("error"); failure != "" && black+white == "" { // not to be taken for the empty board
		err = fmt.Errorf("the row has an error in place of a position: %.200s", failure)
	}
	if err != nil {
		return game.Position{Board: b}, err
	}
	p, err := parsePosition(b, black, white, row.Get("to_move"))
	// Where there is no contract, batch puts the first move in that column.
	if err == nil && !row.Has("black") && b.HasContract() {
		_, err = b.Contract(p.Stones[game.Black])
	}
	p.Board = b
	return p, err
}

func parsePosition(b *game.Board, black, white, toMove string) (game.Position, error) {
	p, err := b.ParsePosition(black, white, b.Start().ToMove)
	switch {
	case err != nil:
	case toMove != "":
		p.ToMove, err = game.ParseColour(toMove)
		if err != nil {
			err = fmt.Errorf("to move: %w", err)
		}
	case p.Stones[game.Black].Len() > p.Stones[game.White].Len():
		p.ToMove = game.White
	}
	return p, err
}

// CheckRecord returns a usage error if flags name a position beside the argument.
func (f *PositionFlags) CheckRecord() error {
	if changed := f.cmd.Flags().Changed; changed("moves") || changed("black") || changed("white") ||
		changed("contract") {
		return Usagef("give either a file or link, or --moves, or --contract, or --black and --white")
	}
	if f.toMove != "" {
		if _, err := game.ParseColour(f.toMove); err != nil {
			return Usagef("to move: %w", err)
		}
	}
	return nil
}

// Record returns the game of [PositionFlags.Game] with its moves.
func (f *PositionFlags) Record() (*record.Record, error) {
	e, err := f.entry()
	return e.Record, err
}

// entry is [PositionFlags.Entry] with an illegal move as a usage error.
func (f *PositionFlags) entry() (Entry, error) {
	e, err := f.Entry()
	return e, cmp.Or(err, Usage(e.Err))
}

// Entry returns the one game that the argument or the flags name. An illegal move of --moves is in the entry.
func (f *PositionFlags) Entry() (Entry, error) {
	moves, contract := f.cmd.Flags().Changed("moves"), f.cmd.Flags().Changed("contract")
	switch {
	case f.Records.Given():
		if err := f.CheckRecord(); err != nil {
			return Entry{}, err
		}
		return f.Records.One()
	case moves && f.stonesGiven():
		return Entry{}, Usagef("give either --moves, or --black, --white and --to-move")
	case contract && (moves || f.stonesGiven()):
		return Entry{}, Usagef("give --contract without --moves, --black, --white and --to-move")
	case moves:
		return f.Records.OfMoves(f.moves)
	}
	b, err := f.Board()
	if err := cmp.Or(f.Records.Check(), err); err != nil {
		return Entry{}, err
	}
	switch start := game.NewGame(b); {
	case contract:
		return f.contractEntry(b)
	case start.StonesToLay() > 0 && !f.stonesGiven():
		return f.Records.OfMoves("")
	}
	p, err := parsePosition(b, f.black, f.white, f.toMove)
	if err != nil {
		return Entry{}, Usage(err)
	}
	g, err := game.Resume(p)
	return Entry{Record: record.FromPosition(p), Game: g}, err
}

// contractEntry returns the game in which the seats have placed the stones of --contract in turn.
func (f *PositionFlags) contractEntry(b *game.Board) (Entry, error) {
	stones, err := b.ParseCells(f.contract)
	if err == nil && !stones.IsEmpty() {
		_, err = b.Contract(stones)
	}
	if err != nil {
		return Entry{}, Usagef("--contract: %w", err)
	}
	return f.Records.OfMoves(b.FormatCells(stones))
}
