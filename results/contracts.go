// Package results builds this folder's contract tables into the program, so that
// it finds them from any folder.
package results

import (
	"embed"
	"io/fs"
)

//go:embed contracts-* side-5-contracts.tsv
var contracts embed.FS

// Contracts returns this folder's archives of contracts. That of a whole board is called
// contracts-SIDE-RULES.tsv, perhaps with .gz, and that of a part side-SIDE-contracts.tsv.
func Contracts() fs.FS { return contracts }
