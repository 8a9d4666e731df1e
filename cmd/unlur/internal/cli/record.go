package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"unlur/game"
	"unlur/game/record"
	"unlur/internal/table"
)

// RecordFlags are a command's argument, which is a game file, a link or "-",
// with --ply and --record.
type RecordFlags struct {
	boards      *BoardFlags
	ply, number int
}

// AddRecordFlags lets the command of the board flags take a record as its argument.
func AddRecordFlags(boards *BoardFlags) *RecordFlags {
	f, cmd := &RecordFlags{boards: boards}, boards.cmd
	if !strings.Contains(cmd.Use, " ") {
		cmd.Use += " [FILE | LINK | -]"
	}
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) > 1 {
			return fmt.Errorf("give one file or link, not %d arguments; a list of moves goes in quotes after --moves",
				len(args))
		}
		return nil
	}
	cmd.Flags().IntVar(&f.ply, "ply", 0, "stop the game after `N` moves (default: at its end)")
	cmd.Flags().IntVar(&f.number, "record", 0, "take only record `N`, from 1, of a file that has several")
	return f
}

func (f *RecordFlags) changed(flag string) bool { return f.boards.cmd.Flags().Changed(flag) }

// Given reports whether the command has an argument.
func (f *RecordFlags) Given() bool { return f.boards.cmd.Flags().NArg() > 0 }

// Check returns a usage error if --ply or --record is out of range, or has no game to apply to.
func (f *RecordFlags) Check() error {
	switch {
	case f.ply < 0:
		return Usagef("--ply %d is negative", f.ply)
	case f.changed("record") && f.number < 1:
		return Usagef("--record %d is out of range: the first record is 1", f.number)
	case f.changed("record") && !f.Given():
		return Usagef("--record needs a file of records")
	case f.changed("ply") && !f.Given() && !f.changed("moves"):
		return Usagef("--ply needs a game: give a file, a link or --moves")
	}
	return nil
}

// An Entry is one record of a file.
type Entry struct {
	// Record stops at --ply. It is nil if it could not be read.
	Record *record.Record
	// Game is the record refereed, as far as it is legal.
	Game game.Game
	// Err says what is wrong with the record, and on which line.
	Err error
}

// ErrorRow returns the result row of a bad record.
func (e Entry) ErrorRow() table.Row {
	row := table.Row{Values: table.Values{"error": table.Text(e.Err.Error())}}
	if e.Record != nil {
		row.Board = e.Record.Board
	}
	return row
}

// defaults returns what the flags say of a record that does not name its board.
func (f *RecordFlags) defaults() (record.Defaults, error) {
	b := f.boards
	kind, badKind := game.ParseKind(b.game)
	rules, badRules := game.ParseRules(b.rules.String())
	size := cmp.Or(b.size, b.DefaultSize)
	if kind == game.Hex {
		size = cmp.Or(b.size, defaultHexSize)
	}
	err := cmp.Or(badKind, badRules)
	// Without --game the size may be that of a record of Hex.
	if _, notHex := game.NewBoard(game.Hex, b.size, rules); err == nil && (notHex != nil || f.changed("game")) {
		err = b.Check()
	}
	return record.Defaults{Kind: kind, Size: size, Rules: rules}, Usage(err)
}

func (f *RecordFlags) entry(r *record.Record, err error) Entry {
	if err != nil {
		return Entry{Err: err}
	}
	e := Entry{Record: r}
	if err := f.agree(r.Board); err != nil {
		e.Err = err
	} else {
		e = f.referee(r)
	}
	if e.Err != nil {
		e.Err = fmt.Errorf("line %d: %w", r.Line, e.Err)
	}
	return e
}

// agree returns an error if a flag names another board than the record does.
func (f *RecordFlags) agree(b *game.Board) error {
	flags := f.boards
	kind, _ := game.ParseKind(flags.game)
	rules, _ := game.ParseRules(flags.rules.String())
	var clash string
	switch {
	case f.changed("game") && kind != b.Kind():
		clash = "--game " + flags.game
	case f.changed("rules") && rules != b.Rules():
		clash = "--rules " + flags.rules.String()
	case f.changed("size"):
		if sized, _ := game.NewBoard(b.Kind(), flags.size, b.Rules()); sized != b {
			clash = "--size " + flags.size
		}
	}
	if clash != "" {
		return fmt.Errorf("the record is of %s, which contradicts %s", b, clash)
	}
	return nil
}

// referee applies --ply and --to-move, and replays the record.
func (f *RecordFlags) referee(r *record.Record) Entry {
	if f.changed("ply") {
		short, err := r.Truncate(f.ply)
		if err != nil {
			return Entry{Record: r, Err: err}
		}
		r = short
	}
	if f.changed("to-move") {
		turned, err := withTurn(r, f.boards.cmd.Flag("to-move").Value.String())
		if err != nil {
			return Entry{Record: r, Err: err}
		}
		r = turned
	}
	g, err := r.Game()
	return Entry{r, g, err}
}

// withTurn returns the record up to the position that it shows, with the named colour to move.
func withTurn(r *record.Record, colour string) (*record.Record, error) {
	toMove, badColour := game.ParseColour(colour)
	short, err := r.Truncate(r.Plies() - r.Ahead)
	if err := errors.Join(badColour, err); err != nil {
		return nil, err
	}
	short.Steps = append(slices.Clip(short.Steps), record.Step{Move: game.NoMove, SetUp: &record.SetUp{ToMove: toMove}})
	return short, nil
}

// ReadMoves referees the moves of a flag or of a table's field, which are written as in a file. "-" is none.
// With an error the entry has the game as far as it is legal.
func ReadMoves(b *game.Board, moves string) Entry {
	r, err := parseMoves(b, moves)
	g, illegal := r.Game()
	return Entry{r, g, cmp.Or(illegal, err)}
}

// parseMoves returns a record on b, even with an error.
func parseMoves(b *game.Board, moves string) (*record.Record, error) {
	if text := strings.TrimSpace(moves); text == "" || text == "-" {
		return record.FromMoves(b), nil
	}
	r, err := record.ParseMoves(moves, record.Defaults{Kind: b.Kind(), Size: b.Size(), Rules: b.Rules()})
	switch {
	case r == nil:
		return record.FromMoves(b), err
	case r.Board != b:
		return record.FromMoves(b), fmt.Errorf("the moves are of %s, and not of %s", r.Board, b)
	}
	return r, err
}

// OfMoves is [ReadMoves] on the board of the flags, up to --ply. What is wrong
// with the moves is in the entry, and anything else is a usage error.
func (f *RecordFlags) OfMoves(moves string) (Entry, error) {
	defaults, err := f.defaults()
	if err := cmp.Or(f.Check(), err); err != nil {
		return Entry{}, err
	}
	b, err := f.boards.Board()
	if headed, _ := record.ParseMoves(moves, defaults); headed != nil { // The text may name its own board.
		b, err = headed.Board, Usage(f.agree(headed.Board))
	}
	if err != nil {
		return Entry{}, err
	}
	r, err := parseMoves(b, moves)
	for _, note := range r.Notes {
		printNote(f.boards.cmd, "--moves", note)
	}
	switch {
	case !f.changed("ply"):
	case f.ply <= r.Plies():
		r, err = r.Truncate(f.ply)
	case err == nil:
		return Entry{}, Usagef("there is no ply %d: --moves has plies 0 to %d", f.ply, r.Plies())
	}
	g, illegal := r.Game()
	return Entry{r, g, cmp.Or(illegal, err)}, nil
}
