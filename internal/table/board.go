package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"unlur/game"
)

// ParseBoard returns the board that the fields game, size and rules name.
func ParseBoard(kindName, size, rulesName string) (*game.Board, error) {
	kind, badKind := game.ParseKind(kindName)
	rules, badRules := game.ParseRules(rulesName)
	if err := errors.Join(badKind, badRules); err != nil {
		return nil, err
	}
	return game.NewBoard(kind, WithoutZeroFraction(size), rules)
}

// BuiltIn returns a function that gives each board's last row in a table that comes with the program.
// That reads the table once, and panics if it is broken.
func BuiltIn[Row any](
	folder fs.FS, name string, columns []string, parse func(Fields) (Row, error),
) func() map[*game.Board]Row {
	return sync.OnceValue(func() map[*game.Board]Row {
		rows, required := map[*game.Board]Row{}, append([]string{"game", "size", "rules"}, columns...)
		text, err := fs.ReadFile(folder, name)
		err = cmp.Or(err, ReadEach(bytes.NewReader(text), Columns{Required: required}, func(field Fields) error {
			b, err := ParseBoard(field("game"), field("size"), field("rules"))
			if err == nil {
				rows[b], err = parse(field)
			}
			return err
		}))
		if err != nil {
			panic(fmt.Sprintf("the built-in %s is broken: %v", name, err))
		}
		return rows
	})
}
