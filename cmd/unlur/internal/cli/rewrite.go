package cli

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"unlur/game"
)

// IsStream reports whether a path is a pipe or a device, which can be written only once.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// Compressed calls fill with w, through gzip if the name of w's file ends in .gz.
func Compressed(path string, w io.Writer, fill func(io.Writer) error) error {
	if !strings.EqualFold(filepath.Ext(path), ".gz") {
		return fill(w)
	}
	zipped := gzip.NewWriter(w)
	return errors.Join(fill(zipped), zipped.Close())
}

// ParsePosition reads a position from the fields game, size, rules, black, white and to_move.
func ParsePosition(kindName, size, rulesName, black, white, toMove string) (game.Position, error) {
	kind, kindErr := game.ParseKind(kindName)
	rules, rulesErr := game.ParseRules(rulesName)
	mover, moverErr := game.ParseColour(toMove)
	if err := errors.Join(kindErr, rulesErr, moverErr); err != nil {
		return game.Position{}, err
	}
	b, err := game.NewBoard(kind, size, rules)
	if err != nil {
		return game.Position{}, err
	}
	return b.ParsePosition(black, white, mover)
}
