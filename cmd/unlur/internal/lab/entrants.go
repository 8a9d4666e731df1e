package lab

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/atlas"
	"unlur/game/basis"
	"unlur/internal/draw"
	"unlur/internal/placement"
	"unlur/internal/table"
)

// A Ranking is the contracts of one race, in order.
type Ranking struct {
	Target   float64
	Entrants []atlas.Entrant
}

// RankingColumns are the fields of a ranked contract. Text has the first ones.
var RankingColumns = []string{
	"rank", "contract", "stones", "kind", "verdict", "black_wins", "low", "high", "games", "weak", "medium", "strong",
	"stage", "near", "rating", "orbit", "basis", "draws", "playouts", "engine", "players",
}

// WriteRankings prints the entrants of some races.
func WriteRankings(cmd *cobra.Command, rankings []Ranking) error {
	columns, sources := RankingColumns, basis.Estimated
	if cli.WantsProse(cmd) {
		columns = columns[:slices.Index(columns, "near")]
	}
	var rows []table.Row
	for _, r := range rankings {
		for i, e := range r.Entrants {
			b, stage := e.Position.Board, "final"
			if e.Heat > 0 {
				stage = fmt.Sprint("heat-", e.Heat)
			}
			values := table.Values{
				"rank": table.Int(i + 1), "contract": table.Cells(b, e.Stones()), "stones": table.Int(e.Stones().Len()),
				"kind": table.Verbatim(placement.KindOf(b, e.Stones()).String()), "stage": table.Verbatim(stage),
				"near": table.Float(r.Target, 2), "rating": table.Float(e.Rating, 3), "orbit": table.Int(e.Orbit),
			}
			cli.KeepColumns(values, columns)
			maps.Copy(values, ScoreValues(e.Score, "black_wins", columns))
			rows, sources = append(rows, table.Row{Board: b, Values: values}), sources.Inherit(e.Basis)
		}
	}
	out := cli.Output(cmd, cli.WithSource(sources.IsImported(), columns...)...)
	for _, row := range rows {
		_ = out.Write(row) // Close returns the error.
	}
	return out.Close()
}

// AddSheetFlag gives a command --sheet and --force, and returns the value of the first.
func AddSheetFlag(cmd *cobra.Command) *string {
	cli.AddForceFlag(cmd)
	return cmd.Flags().String("sheet", "", "also draw the confirmed contracts in `FILE`, a web page to print")
}

//go:embed sheet.html
var sheetPage string

// WriteSheet draws the confirmed contracts of some races. Without any it leaves the file alone.
func WriteSheet(file *cli.OutputFile, rankings []Ranking) error {
	type board struct {
		Picture      template.HTML
		Side, Stones string
		Score        string
	}
	var boards []board
	for _, r := range rankings {
		for _, e := range r.Entrants {
			if b := e.Position.Board; e.Confirmed {
				boards = append(boards, board{
					template.HTML(draw.Figure{Position: e.Position}.SVG()), // Package draw escapes all text.
					b.Size(), strings.Join(b.Names(e.Stones()), " "),
					fmt.Sprintf("%.0f%% (%.0f%% to %.0f%%) in %d games", 100*e.Mean, 100*e.Low, 100*e.High, e.Games),
				})
			}
		}
	}
	if len(boards) == 0 {
		return nil
	}
	page := template.Must(template.New("sheet").Parse(sheetPage))
	return file.Write(func(w io.Writer) error { return page.Execute(w, boards) })
}
