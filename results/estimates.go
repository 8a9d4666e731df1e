package results

import (
	"embed"
	"io/fs"
)

//go:embed atlas-* fairness-* calibration-* compare.tsv seats.tsv strength.tsv opening-4-standard-verified.txt
var estimates embed.FS

// Estimates returns the atlases, atlas-SIDE.tsv.gz, the fits of fairness with their trials, and the other files
// that the report draws on: how the engine fares in matches and against proofs, and the check of side 4.
func Estimates() fs.FS { return estimates }
