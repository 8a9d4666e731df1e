package atlas

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/table"
	"unlur/results"
)

// Read reads the rows of one board, as `unlur atlas` prints them in CSV, TSV or JSON, perhaps compressed
// by gzip. It works out the advice again, and refuses more than a million rows.
func Read(in io.Reader) ([]Row, error) {
	var rows []Row
	columns := table.Columns{Required: []string{"size", "contract", "black_wins", "low", "high"}, Optional: []string{"rules", "basis", "playouts", "engine", "sampled"}}
	err := table.ReadEach(in, columns, func(field table.Fields) error {
		r, err := parseRow(field)
		switch {
		case err != nil:
			return err
		case len(rows) == maxClasses:
			return fmt.Errorf("the atlas is over the limit of %d rows", maxClasses)
		case len(rows) > 0 && r.Position.Board != rows[0].Position.Board:
			return fmt.Errorf("the atlas mixes %s and %s", rows[0].Position.Board, r.Position.Board)
		}
		rows = append(rows, r)
		return nil
	})
	if err != nil {
		return nil, err
	}
	playOut(rows)
	return rows, nil
}

func parseRow(field table.Fields) (r Row, err error) {
	rules := game.Standard
	if name := field("rules"); name != "" {
		rules, err = game.ParseRules(name)
		if err != nil {
			return r, err
		}
	}
	b, err := game.NewBoard(game.Unlur, table.WithoutZeroFraction(field("size")), rules)
	if err != nil {
		return r, err
	}
	stones, err := b.ParseCells(field("contract"))
	if err != nil {
		return r, err
	}
	var errs [5]error
	var playouts int64
	r.Class, errs[0] = contracts.ClassOf(b, stones)
	r.BlackWins, errs[1] = parseChance(field, "black_wins")
	r.Low, errs[2] = parseChance(field, "low")
	r.High, errs[3] = parseChance(field, "high")
	playouts, errs[4] = table.ParseCount(field("playouts"))
	r.Playouts, r.Engine = int(playouts), field("engine")
	r.Proved, r.Sampled = strings.EqualFold(field("basis"), string(table.Proved)), strings.EqualFold(field("sampled"), "true")
	return r, errors.Join(errs[:]...)
}

func parseChance(field table.Fields, column string) (float64, error) {
	chance, err := table.ParseDecimal(field(column))
	if err != nil || !(chance >= 0 && chance <= 1) {
		return 0, fmt.Errorf("%s is %.40q, and not a chance from 0 to 1", column, field(column))
	}
	return chance, nil
}

var builtIn sync.Map // a func() ([]Row, error) for each *game.Board

// BuiltIn returns the atlas of a board that comes with the program, or no rows if there is none.
// All callers share the rows, and must not change them.
func BuiltIn(b *game.Board) ([]Row, error) {
	load, _ := builtIn.LoadOrStore(b, sync.OnceValues(func() ([]Row, error) {
		f, err := results.Estimates().Open(fmt.Sprintf("atlas-%s.tsv.gz", b.Size()))
		if errors.Is(err, fs.ErrNotExist) || b.Kind() != game.Unlur || b.Rules() != game.Standard {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		defer f.Close()
		return Read(f)
	}))
	return load.(func() ([]Row, error))()
}
