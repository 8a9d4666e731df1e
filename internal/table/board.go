package table

import (
	"errors"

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
