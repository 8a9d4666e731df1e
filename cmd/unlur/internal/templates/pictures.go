package templates

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/internal/atomicfile"
)

// pictureName matches the names that [lister.draw] gives, and captures the side.
var pictureName = regexp.MustCompile(`^side(\d+)-\d{4,}-[a-z]+-[a-z]\d+\.svg$`)

// claimPictures keeps other runs out of the folder of --svg, and refuses it if a picture of these boards was edited.
func (l *lister) claimPictures(boards []*game.Board) (unlock func(), err error) {
	if l.svg == "" {
		return func() {}, nil
	}
	if err := os.MkdirAll(l.svg, 0o777); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(l.svg)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		side := pictureName.FindStringSubmatch(file.Name())
		if side == nil || !slices.ContainsFunc(boards, func(b *game.Board) bool { return b.Size() == side[1] }) {
			continue
		}
		picture, err := cli.ClaimOutput(l.cmd, "--svg", filepath.Join(l.svg, file.Name()), cli.UneditedPicture)
		if err != nil {
			return nil, err
		}
		picture.Close()
	}
	return atomicfile.Lock(filepath.Join(l.svg, "catalogue"))
}

func (l *lister) draw(b *game.Board, entries []replayedEntry) error {
	if l.svg == "" {
		return nil
	}
	for i, e := range entries {
		name := fmt.Sprintf("side%s-%04d-%s-%s.svg", b.Size(), i+1, e.Goal, b.Name(e.Stone))
		picture := cli.SealPicture(e.figure().SVG())
		if err := atomicfile.WriteFile(filepath.Join(l.svg, name), []byte(picture)); err != nil {
			return err
		}
	}
	return nil
}
