// Package report presents what the packages fairness and claims find: as a folder
// with the material for a paper, or as the tables that the commands print.
//
// docs/report.md describes the folder. Its layout may change between releases. The
// fields of the tables stay, and new ones may be added.
package report

import (
	"cmp"
	"io/fs"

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

// Write writes our paper on some boards, such as those of [fairness.Library.Compare], and on any
// findings. It makes the folder if need be, replaces an earlier report's files each as a whole, and leaves
// others alone. The last file is the page to open. If that would replace an edited file, or a table with
// more rows, it writes nothing and returns [ErrWouldLoseWork].
func Write(dir string, boards []*fairness.Measures, findings []claims.Finding) ([]File, error) {
	return Report{}.Write(dir, boards, findings)
}

// A Report says what kind of paper to write. The zero value is ours.
type Report struct {
	// Own, if not nil, makes it a study of the given boards and of these results alone.
	Own *Results
	// Templates, if not nil, has files that take the place of those of the same name in [Templates].
	Templates fs.FS
	// Force replaces the files of an earlier report, whatever they hold.
	Force bool
}

// Templates returns the files of our own papers' words. They start at paper.tmpl, which describes them.
func Templates() fs.FS { return paper.BuiltInText }

// Write is the function [Write], for this kind of paper.
func (r Report) Write(dir string, boards []*fairness.Measures, findings []claims.Finding) ([]File, error) {
	var own *paper.Own
	if r.Own != nil {
		own = &r.Own.own
	}
	p, err := paper.Build(boards, findings, own, r.Templates)
	if err != nil {
		return nil, err
	}
	files, badFiles := p.Files()
	f, badFolder := openFolder(dir)
	if err = cmp.Or(badFiles, badFolder); err == nil && !r.Force {
		err = f.check(files)
	}
	if err != nil {
		return nil, err
	}
	return f.replace(files)
}
