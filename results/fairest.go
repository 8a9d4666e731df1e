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
// that end in .tsv list contracts of larger boards that a search rates as even, with one
// engine's games on them. None of them is known to be fair.
func Fairest() fs.FS { return fairest }
