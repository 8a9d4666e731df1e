package report

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"unlur/experiments/claims"
	"unlur/experiments/internal/sheets"
	"unlur/internal/table"
	"unlur/internal/wrap"
)

// PrintFindings prints those of [claims.Test] as they come, as `unlur claims` does. It stops at the first error.
func PrintFindings(w io.Writer, format Format, findings iter.Seq2[claims.Finding, error]) error {
	parsed, err := format.parse()
	if err != nil {
		return err
	}
	out := table.NewWriter(w, parsed, sheets.FindingColumns()...)
	for f, err := range findings {
		switch {
		case err != nil:
			return errors.Join(err, out.Close())
		case parsed == table.FormatText && !table.IsChoosing(w):
			_, err = fmt.Fprintln(w, findingText(f))
		default:
			err = out.Write(sheets.FindingRow(f))
		}
		if err != nil {
			return err
		}
	}
	return out.Close()
}

func findingText(f claims.Finding) string {
	const indent = "    "
	verdict := strings.ToUpper(string(f.Verdict))
	if f.Basis.IsImported() {
		verdict += " (source: imported)"
	}
	var out strings.Builder
	out.WriteString(wrap.Text(fmt.Sprintf("%s %s: %s", f.ID, verdict, f.Text), ""))
	out.WriteString(wrap.Text(f.Evidence, indent))
	if f.Example != nil {
		for line := range strings.Lines(f.Example.Diagram()) {
			out.WriteString(indent + indent + line)
		}
	}
	if f.Engine != "" {
		out.WriteString(indent + "Engine: " + f.Engine + "\n")
	}
	out.WriteString(indent + "$ " + f.Command + "\n")
	if f.See != "" {
		out.WriteString(indent + "$ " + f.See + "\n")
	}
	return out.String()
}
