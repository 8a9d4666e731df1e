package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/results"
)

// Format is the version of the atlas's table, in its column format. A table without that column has
// format 1, in which black_wins is the rating, and low and high are no interval.
const Format = 2

// errEnough ends the reading of a table early.
var errEnough = errors.New("enough rows")

// Read reads the rows of one board, as `unlur atlas` prints them in CSV, TSV or JSON, perhaps compressed by
// gzip. It takes their ratings, works out the scores and the advice again, and refuses more than a million rows.
func Read(in io.Reader) ([]Row, error) { return read(in, game.CellLimit) }

// read is [Read] up to the first row with more than the given stones.
func read(in io.Reader, mostStones int) ([]Row, error) {
	var rows []Row
	columns := table.Columns{
		Required: []string{"size", "contract"},
		Optional: []string{
			"rules", "rating", "black_wins", "basis", "playouts", "engine", "sampled", "format", "source",
		},
	}
	err := table.ReadEach(in, columns, func(field table.Fields) error {
		r, err := parseRow(field)
		switch {
		case err != nil:
			return err
		case r.Stones().Len() > mostStones:
			return errEnough
		case len(rows) == maxClasses:
			return fmt.Errorf("the atlas is over the limit of %d rows", maxClasses)
		case len(rows) > 0 && r.Position.Board != rows[0].Position.Board:
			return fmt.Errorf("the atlas mixes %s and %s", rows[0].Position.Board, r.Position.Board)
		}
		rows = append(rows, r)
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	predict(rows)
	advise(rows)
	return rows, nil
}

func parseRow(field table.Fields) (r Row, err error) {
	if format, err := table.ParseCount(field("format")); err != nil || format > Format {
		return r, fmt.Errorf("the atlas has format %.20q, and this program reads up to %d", field("format"), Format)
	}
	rating := "rating"
	if field(rating) == "" {
		rating = "black_wins"
	}
	var errs [3]error
	var playouts int64
	r.Class, errs[0] = parseClass(field)
	r.Rating, errs[1] = parseChance(field, rating)
	playouts, errs[2] = table.ParseCount(field("playouts"))
	r.Playouts, r.Engine = int(playouts), field("engine")
	r.Basis = basis.Estimated
	if strings.EqualFold(field("basis"), basis.Proved.String()) {
		r.Basis = basis.Proved
	}
	r.Basis = r.Basis.ImportedIf(strings.EqualFold(field("source"), basis.Imported.Source()))
	r.Sampled = strings.EqualFold(field("sampled"), "true")
	return r, errors.Join(errs[:]...)
}

func parseClass(field table.Fields) (contracts.Class, error) {
	rules, err := game.ParseRules(cmp.Or(field("rules"), game.Standard.String()))
	if err != nil {
		return contracts.Class{}, err
	}
	b, err := game.NewBoard(game.Unlur, table.WithoutZeroFraction(field("size")), rules)
	if err != nil {
		return contracts.Class{}, err
	}
	stones, err := b.ParseCells(field("contract"))
	if err != nil {
		return contracts.Class{}, err
	}
	return contracts.ClassOf(b, stones)
}

func parseChance(field table.Fields, column string) (float64, error) {
	chance, err := table.ParseDecimal(field(column))
	if err != nil || !(chance >= 0 && chance <= 1) {
		return 0, fmt.Errorf("%s is %.40q, and not a chance from 0 to 1", column, field(column))
	}
	return chance, nil
}

// BuiltIn returns the atlas of a board that comes with the program, or no rows if there is none.
// All callers share the rows, and must not change them.
func BuiltIn(b *game.Board) ([]Row, error) {
	load, _ := builtIn.LoadOrStore(b, sync.OnceValues(func() ([]Row, error) { return BuiltInUpTo(b, game.CellLimit) }))
	return load.(func() ([]Row, error))()
}

var builtIn sync.Map // a func() ([]Row, error) for each *game.Board

// BuiltInUpTo returns the rows of [BuiltIn] with at most the given stones, and reads no others.
func BuiltInUpTo(b *game.Board, stones int) ([]Row, error) {
	f, err := results.Estimates().Open(fmt.Sprintf("atlas-%s.tsv.gz", b.Size()))
	if errors.Is(err, fs.ErrNotExist) || b.Kind() != game.Unlur || b.Rules() != game.Standard {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return read(f, stones)
}
