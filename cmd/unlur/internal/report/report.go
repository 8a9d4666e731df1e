// Package report is the command that writes the paper.
package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/claims"
	"unlur/experiments/fairness"
	"unlur/experiments/report"
	"unlur/internal/table"
)

// Command returns the report command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report --out DIR",
		Short: "Write a paper on the contract, with its tables and figures",
		Long: `Write a paper on how fair the contract is into a folder:

  index.html   one page that stands alone
  report.tex   the same for pdflatex
  finding.md   the main finding
  tables/      each table as CSV, JSON and LaTeX (booktabs)
  figures/     each board, heat map and plot as SVG and TikZ

An earlier report is replaced, and other files are left alone. Without --force
nothing is written if one of its files has been edited, or a table would lose rows.
The claims take a few minutes of CPU time, and the rest a few seconds.`,
		Example: `  unlur report --out paper
  unlur report --out paper --claims none --from side4.tsv.gz`,
		Args: cobra.NoArgs,
	}
	library, config := lab.AddLibraryFlags(cmd), lab.AddClaimFlags(cmd)
	cli.AddForceFlag(cmd)
	dir := cmd.Flags().String("out", "", "the folder `DIR` to write to, which is made if need be")
	ids := cmd.Flags().String("claims", "all", "the claims to test: all, none, or `IDS` such as U15,H2")
	cmd.RunE = func(*cobra.Command, []string) (err error) {
		if *dir == "" {
			return cli.Usagef("the folder is missing: give --out, such as --out paper")
		}
		var chosen []claims.Claim
		if !strings.EqualFold(strings.TrimSpace(*ids), "none") {
			chosen, err = claims.Select(*ids)
		}
		if err := errors.Join(err, config.Check()); err != nil {
			return cli.Usage(err)
		}
		return library.WithLibrary(func(l *fairness.Library) error {
			if err := os.MkdirAll(*dir, 0o777); err != nil {
				return cli.Usagef("--out: %w", err)
			}
			config.Library = l
			files, err := write(cmd, *dir, chosen, *config)
			if errors.Is(err, report.ErrWouldLoseWork) {
				return cli.Usagef("--out: %w: choose another folder, or add --force", err)
			}
			if err != nil {
				return err
			}
			return list(cmd, files)
		})
	}
	return cmd
}

func write(cmd *cobra.Command, dir string, chosen []claims.Claim, config claims.Config) ([]report.File, error) {
	unlock, err := cli.LockOutput("--out", filepath.Join(dir, report.ManifestName))
	if err != nil {
		return nil, err
	}
	defer unlock()
	writeFiles := report.Overwrite
	if force, _ := cmd.Flags().GetBool("force"); !force {
		writeFiles = report.Write
		if err := report.Check(dir); err != nil {
			return nil, err
		}
	}
	progress := cli.StartProgress("steps", len(chosen)+2, nil)
	defer progress.Stop()
	boards, err := config.Library.Compare(cmd.Context())
	if err != nil {
		return nil, err
	}
	progress.Add(1)
	var findings []claims.Finding
	for f, err := range claims.Test(cmd.Context(), chosen, config) {
		if err != nil {
			return nil, err
		}
		findings = append(findings, f)
		progress.Add(1)
	}
	return writeFiles(dir, boards, findings)
}

// list names each file for programs, and only the page, which comes last, for people.
func list(cmd *cobra.Command, files []report.File) error {
	page := files[len(files)-1]
	if cli.Format(cmd) == table.FormatText {
		text := fmt.Sprintf("Wrote %d files. Open %s.", len(files), page.Path)
		if page.Basis.IsImported() {
			text += " Parts of it rest on results that were not proved here (source: imported)."
		}
		_, err := fmt.Fprintln(cmd.OutOrStdout(), text)
		return err
	}
	columns := cli.WithSource(page.Basis.IsImported(), "file", "bytes")
	out := table.NewBareWriter(cmd.OutOrStdout(), cli.Format(cmd), columns...)
	for _, f := range files {
		values := table.Values{"file": table.Text(f.Path), "bytes": table.Int(f.Bytes)}
		cli.MarkImported(values, f.Basis)
		_ = out.Write(table.Row{Values: values}) // Close returns the error.
	}
	return out.Close()
}
