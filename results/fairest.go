package results

import (
	"embed"
	"io/fs"
)

// The pattern also matches this file, so the package builds without any table.
//
//go:embed fairest*
var fairest embed.FS

// Fairest returns the files of this folder whose names start with "fairest". Those
// that end in .tsv are the finalists of the races on larger boards, with the panel's games on them.
func Fairest() fs.FS { return fairest }
