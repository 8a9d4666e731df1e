// Package results builds this folder's contract tables into the program, so that
// it finds them from any folder.
package results

import (
	"embed"
	"io/fs"
)

//go:embed contracts-*
var contracts embed.FS

// Contracts returns this folder's archives of contracts. Each is called contracts-SIDE-RULES.tsv, perhaps with .gz.
func Contracts() fs.FS { return contracts }
