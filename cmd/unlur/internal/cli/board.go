package cli

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"unlur/game"
	"unlur/internal/table"
)

// defaultHexSize is the size of a Hex board unless one is given. Unlur has no default.
const defaultHexSize = "11"

// RulesUsage is the help of --rules.
var RulesUsage = "the rule `SET`: " + strings.Join(game.RuleNames(), ", ") + ", or settings such as no-foul,ban=0: " +
	"black and white (line, y, either), fouls (lose, ignore), ban (rings), " +
	"opening (contract, none, pie, pie-K, handicap-K)"

// BoardFlags are --game, --size and --rules.
type BoardFlags struct {
	// DefaultSize is Unlur's size when --size is absent. Without it that is an error.
	DefaultSize string

	cmd        *cobra.Command
	game, size string
	rules      rulesFlag
}

// NoBoardFlags serves a command whose tables must name their own boards.
func NoBoardFlags() *BoardFlags { return &BoardFlags{game: game.Unlur.String()} }

// AddBoardFlags gives a command --game, --size and --rules.
func AddBoardFlags(cmd *cobra.Command) *BoardFlags {
	f := &BoardFlags{cmd: cmd}
	cmd.Flags().StringVar(&f.game, "game", game.Unlur.String(), "the game's `NAME`: unlur or hex")
	cmd.Flags().StringVar(&f.size, "size", "",
		"Unlur's side `N`, 2 to 11; for Hex N or CxR, up to 19 (Hex's default is 11)")
	cmd.Flags().Var(&f.rules, "rules", RulesUsage)
	return f
}

// rulesFlag is --rules. Where a command takes one board, the last one counts.
type rulesFlag []string

func (f *rulesFlag) all() []string {
	if len(*f) == 0 {
		return []string{game.Standard.String()}
	}
	return *f
}

func (f *rulesFlag) String() string { return f.all()[len(f.all())-1] }
func (*rulesFlag) Type() string     { return "string" }

func (f *rulesFlag) Set(text string) error {
	*f = append(*f, text)
	return nil
}

// NamesSeveral reports whether --rules is repeated, or --size is a range or a list.
func (f *BoardFlags) NamesSeveral() bool {
	least, most, err := table.ParseRange(f.size, game.MaxUnlurSide)
	return len(f.rules) > 1 || strings.Contains(f.size, ",") || err == nil && least != most
}

// Boards returns one for each size and rule set, or a usage error. The sizes are as in 2-4,6, and by default 2 to 4.
// A size that is too small for a rule set is left out with a note, unless that leaves none for it.
func (f *BoardFlags) Boards() (boards []*game.Board, err error) {
	var sizes []string
	for part := range strings.SplitSeq(cmp.Or(f.size, "2-4"), ",") {
		least, most, err := table.ParseRange(part, game.MaxUnlurSide)
		if err != nil || least < game.MinUnlurSide || least > most || most > game.MaxUnlurSide {
			return nil, Usagef("--size %.40q is not sides from %d to %d, such as 4, 2-8 or 4,6,8",
				f.size, game.MinUnlurSide, game.MaxUnlurSide)
		}
		for side := least; side <= most; side++ {
			sizes = append(sizes, strconv.Itoa(side))
		}
	}
	for _, rules := range f.rules.all() {
		var failures []error
		for _, size := range sizes {
			if b, err := table.ParseBoard(f.game, size, rules); err != nil {
				failures = append(failures, err)
			} else if !slices.Contains(boards, b) {
				boards = append(boards, b)
			}
		}
		if len(failures) == len(sizes) {
			return nil, Usage(failures[len(failures)-1])
		}
		for _, err := range failures {
			f.cmd.PrintErrln("unlur: a row is left out:", err)
		}
	}
	slices.SortStableFunc(boards, func(a, b *game.Board) int { return a.Cells().Len() - b.Cells().Len() })
	return boards, nil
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
	size, rulesName := cmp.Or(row.Get("size"), f.size), cmp.Or(row.Get("rules"), f.rules.String())
	if kind == game.Hex {
		size = cmp.Or(size, defaultHexSize)
	}
	size = cmp.Or(size, f.DefaultSize)
	if size == "" {
		return nil, errors.New("the board's size is missing: give --size, such as --size 4")
	}
	return table.ParseBoard(kind.String(), size, rulesName)
}
