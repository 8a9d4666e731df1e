package cli

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"unlur/game"
	"unlur/internal/table"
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
	b, badBoard := table.ParseBoard(kindName, size, rulesName)
	mover, badMover := game.ParseColour(toMove)
	if err := errors.Join(badBoard, badMover); err != nil {
		return game.Position{}, err
	}
	return b.ParsePosition(black, white, mover)
}
