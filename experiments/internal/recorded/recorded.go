// Package recorded reads back the files of results/ that commands wrote about the engine,
// and about the check of a certificate. A file that is absent has no rows.
package recorded

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strconv"

	"unlur/game"
	"unlur/internal/table"
)

// fields parses one row, and keeps the first error.
type fields struct {
	text table.Fields
	err  error
}

func (f *fields) keep(column string, err error) {
	if err != nil {
		f.err = cmp.Or(f.err, fmt.Errorf("%s: %w", column, err))
	}
}

func (f *fields) count(column string) int {
	n, err := strconv.Atoi(f.text(column))
	f.keep(column, err)
	return n
}

// number is NaN for a field that is blank.
func (f *fields) number(column string) float64 {
	if text := f.text(column); text == "" || text == "-" {
		return math.NaN()
	}
	x, err := strconv.ParseFloat(f.text(column), 64)
	f.keep(column, err)
	return x
}

// read parses each row of the files that match a pattern. It returns a list for each file that has rows.
func read[Row any](
	folder fs.FS, pattern string, columns table.Columns, parse func(*game.Board, *fields) Row,
) ([][]Row, error) {
	names, err := fs.Glob(folder, pattern)
	if err != nil {
		return nil, err
	}
	columns.Required = append(columns.Required, "size", "rules")
	columns.Optional = append(columns.Optional, "game")
	var lists [][]Row
	for _, name := range names {
		file, err := folder.Open(name)
		if err != nil {
			return nil, err
		}
		var list []Row
		err = table.ReadEach(file, columns, func(text table.Fields) error {
			f := &fields{text: text}
			b, err := table.ParseBoard(cmp.Or(text("game"), game.Unlur.String()), text("size"), text("rules"))
			if err == nil {
				list = append(list, parse(b, f))
			}
			return cmp.Or(err, f.err)
		})
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if len(list) > 0 {
			lists = append(lists, list)
		}
	}
	return lists, nil
}
