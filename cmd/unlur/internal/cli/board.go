package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"unlur/game"
	"unlur/internal/table"
)

// defaultHexSize is the size of a Hex board unless one is given. Unlur has no default.
const defaultHexSize = "11"

// BoardFlags are --game, --size and --rules.
type BoardFlags struct {
	// DefaultSize is Unlur's size when --size is absent. Without it that is an error.
	DefaultSize string

	cmd               *cobra.Command
	game, size, rules string
}

// NoBoardFlags serves a command whose tables must name their own boards.
func NoBoardFlags() *BoardFlags {
	return &BoardFlags{game: game.Unlur.String(), rules: game.Standard.String()}
}

// AddBoardFlags gives a command --game, --size and --rules.
func AddBoardFlags(cmd *cobra.Command) *BoardFlags {
	f := &BoardFlags{cmd: cmd}
	cmd.Flags().StringVar(&f.game, "game", game.Unlur.String(), "the game's `NAME`: unlur or hex")
	cmd.Flags().StringVar(&f.size, "size", "",
		"Unlur's side `N`, 2 to 11; for Hex N or CxR, up to 19 (Hex's default is 11)")
	cmd.Flags().StringVar(&f.rules, "rules", game.Standard.String(),
		"the rule set's `NAME`: standard, open-border, no-foul or first-shape")
	return f
}

// Board returns the board that the flags name, or a usage error.
func (f *BoardFlags) Board() (*game.Board, error) {
	b, err := f.BoardOf(table.Record{})
	return b, Usage(err)
}

// Check returns a usage error if a flag is wrong. It allows --size to be absent.
func (f *BoardFlags) Check() error {
	probe := *f
	probe.DefaultSize = "3"
	_, err := probe.Board()
	return err
}

// CheckTable returns a usage error if neither the flags nor a table's columns can name a board.
func (f *BoardFlags) CheckTable(r *table.Reader) error {
	if r.Has("size") || r.Has("game") {
		return nil
	}
	_, err := f.Board()
	return err
}

// BoardOf returns the board of a row of a file. The row's columns game, size and
// rules come before the flags.
func (f *BoardFlags) BoardOf(row table.Record) (*game.Board, error) {
	kind, err := game.ParseKind(cmp.Or(row.Get("game"), f.game))
	if err != nil {
		return nil, err
	}
	size, rulesName := cmp.Or(row.Get("size"), f.size), cmp.Or(row.Get("rules"), f.rules)
	if kind == game.Hex {
		size = cmp.Or(size, defaultHexSize)
	}
	size = cmp.Or(size, f.DefaultSize)
	if size == "" {
		return nil, errors.New("the board's size is missing: give --size, such as --size 4")
	}
	return table.ParseBoard(kind.String(), size, rulesName)
}
