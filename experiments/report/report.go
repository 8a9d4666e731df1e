// Package report presents what the packages fairness and claims find: as a folder
// with the material for a paper, or as the tables that the commands print.
//
// docs/contracts.md describes the folder. Its layout may change between releases. The
// fields of the tables stay, and new ones may be added.
package report

import (
	"cmp"

	"unlur/experiments/claims"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/paper"
	"unlur/game/basis"
)

// A File is one file that [Write] wrote.
type File struct {
	Path  string
	Bytes int
	// Basis is the join of all that it holds.
	Basis basis.Basis
}

// Write writes the report on some boards, such as those of [fairness.Library.Compare], and on any
// findings. It makes the folder if need be, replaces an earlier report's files each as a whole, and leaves
// others alone. The last file is the page to open. If that would replace an edited file, or a table with
// more rows, it writes nothing and returns [ErrWouldLoseWork].
func Write(dir string, boards []*fairness.Measures, findings []claims.Finding) ([]File, error) {
	f, files, err := prepare(dir, boards, findings)
	if err == nil {
		err = f.check(files)
	}
	if err != nil {
		return nil, err
	}
	return f.replace(files)
}

// Overwrite is [Write], whatever the report's files hold.
func Overwrite(dir string, boards []*fairness.Measures, findings []claims.Finding) ([]File, error) {
	f, files, err := prepare(dir, boards, findings)
	if err != nil {
		return nil, err
	}
	return f.replace(files)
}

func prepare(dir string, boards []*fairness.Measures, findings []claims.Finding) (folder, []paper.File, error) {
	p, err := paper.Build(boards, findings)
	if err != nil {
		return folder{}, nil, err
	}
	files, badFiles := p.Files()
	f, badFolder := openFolder(dir)
	return f, files, cmp.Or(badFiles, badFolder)
}
