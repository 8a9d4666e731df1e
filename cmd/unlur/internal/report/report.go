// Package report is the command that writes the paper.
package report

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/lab"
	"unlur/experiments/claims"
	"unlur/experiments/compare"
	"unlur/experiments/fairness"
	"unlur/experiments/report"
	"unlur/game"
	"unlur/internal/table"
)

type command struct {
	*cobra.Command
	library             *lab.LibraryFlags
	boards              *cli.BoardFlags
	claims              *claims.Config
	dir, ids, templates string
	report              report.Report
	own                 report.Results
	hasOwnTables        bool
}

// Command returns the report command.
func Command() *cobra.Command {
	c := &command{Command: &cobra.Command{
		Use:   "report --out DIR",
		Short: "Write a paper on your own results, or ours on the contract",
		Long: `Write a paper into a folder:

  index.html   one page that stands alone
  report.tex   the same for pdflatex
  finding.md   the main finding
  tables/      each table as CSV, JSON and LaTeX (booktabs)
  figures/     each board, heat map and plot as SVG and TikZ

By default it is our paper on how fair the contract is, whose claims take a few minutes
of CPU time. It is a study of your own boards if --size or --rules names some, or if
--from gives an atlas, a table of games, or contracts under rules of your own.

The words come from templates. "unlur report templates DIR" writes them out, and
--templates DIR uses those that you have edited. See docs/report.md.

An earlier report is replaced, and other files are left alone. Without --force
nothing is written if one of its files has been edited, or a table would lose rows.`,
		Example: `  unlur report --out paper
  unlur report --out paper --claims none --from side4.tsv.gz
  unlur report --out bans --size 3-4 --rules standard --rules ban=2
  unlur report --out mine --from compare.tsv --from atlas-5.tsv --templates words`,
		Args: cobra.NoArgs,
	}}
	c.library, c.claims = lab.AddLibraryFlags(c.Command), lab.AddClaimFlags(c.Command)
	c.boards = cli.AddBoardFlags(c.Command)
	cli.AddForceFlag(c.Command)
	c.Flag("from").Usage = "write up `FILE`, a table of contracts or of games, or an atlas (may be repeated)"
	c.Flag("size").Usage = "study these `SIDES`, such as 3-4,6 (default 2-4, with --rules)"
	c.Flags().StringVar(&c.dir, "out", "", "the folder `DIR` to write to, which is made if need be")
	c.Flags().StringVar(&c.ids, "claims", "", "the claims to test: all, none, or `IDS` such as U15,H2 "+
		"(default: all, and none in a study of your own)")
	c.Flags().StringVar(&c.templates, "templates", "",
		"take the words from the .tmpl files in `DIR`, where it has them")
	c.library.Take = func(table io.ReadSeeker) (bool, error) {
		taken, err := c.own.Read(table)
		c.hasOwnTables = c.hasOwnTables || taken
		return taken, err
	}
	c.RunE = func(*cobra.Command, []string) error { return c.run() }
	c.AddCommand(templatesCommand())
	return c.Command
}

func (c *command) run() error {
	if c.dir == "" {
		return cli.Usagef("the folder is missing: give --out, such as --out paper")
	}
	_, badClaims := c.chosenClaims()
	if err := errors.Join(badClaims, c.claims.Check()); err != nil {
		return cli.Usage(err)
	}
	if c.templates != "" {
		c.report.Templates = os.DirFS(c.templates)
		if files, _ := fs.Glob(c.report.Templates, "*.tmpl"); len(files) == 0 {
			return cli.Usagef("--templates: %s has no .tmpl file: unlur report templates DIR writes ours", c.templates)
		}
	}
	c.report.Force, _ = c.Flags().GetBool("force") // It is a switch.
	return c.library.WithLibrary(func(l *fairness.Library) error {
		c.claims.Library = l
		boards, err := c.ownBoards(l)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(c.dir, 0o777); err != nil {
			return cli.Usagef("--out: %w", err)
		}
		files, err := c.write(l, boards)
		if errors.Is(err, report.ErrWouldLoseWork) {
			return cli.Usagef("--out: %w: choose another folder, or add --force", err)
		}
		if err != nil {
			return err
		}
		return list(c.Command, files)
	})
}

func (c *command) chosenClaims() ([]claims.Claim, error) {
	if strings.EqualFold(strings.TrimSpace(c.ids), "none") || c.ids == "" && c.report.Own != nil {
		return nil, nil
	}
	return claims.Select(cmp.Or(c.ids, "all"))
}

// ownBoards decides whether the paper is a study of the user's own, and if so returns its boards.
func (c *command) ownBoards(l *fairness.Library) ([]*game.Board, error) {
	boards, err := l.GivenBoards(c.Context())
	if err != nil {
		return nil, err
	}
	isNamed := c.Flags().Changed("size") || c.Flags().Changed("rules") || c.Flags().Changed("game")
	hasOwnRules := func(b *game.Board) bool { return b.Rules() > game.FirstShape }
	if !isNamed && !c.hasOwnTables && !slices.ContainsFunc(boards, hasOwnRules) {
		return nil, nil
	}
	c.report.Own, boards = &c.own, append(boards, c.own.Boards()...)
	if isNamed {
		named, err := c.boards.Boards()
		if err != nil {
			return nil, err
		}
		if boards = append(boards, named...); named[0].Kind() != game.Unlur {
			return nil, cli.Usagef("a study is of boards of Unlur")
		}
	}
	slices.SortFunc(boards, compare.BySize)
	return slices.Compact(boards), nil
}

func (c *command) write(l *fairness.Library, own []*game.Board) ([]report.File, error) {
	unlock, err := cli.LockOutput("--out", filepath.Join(c.dir, report.ManifestName))
	if err != nil {
		return nil, err
	}
	defer unlock()
	if !c.report.Force {
		if err := report.Check(c.dir); err != nil {
			return nil, err
		}
	}
	chosen, _ := c.chosenClaims() // run has seen any error.
	progress := cli.StartProgress("steps", len(chosen)+2, nil)
	defer progress.Stop()
	boards, err := c.measure(l, own)
	if err != nil {
		return nil, err
	}
	progress.Add(1)
	var findings []claims.Finding
	for f, err := range claims.Test(c.Context(), chosen, *c.claims) {
		if err != nil {
			return nil, err
		}
		findings = append(findings, f)
		progress.Add(1)
	}
	return c.report.Write(c.dir, boards, findings)
}

func (c *command) measure(l *fairness.Library, own []*game.Board) (all []*fairness.Measures, err error) {
	if c.report.Own == nil {
		return l.Compare(c.Context())
	}
	limit, _ := c.Flags().GetDuration("timeout") // It is a duration.
	for _, b := range own {
		m, err := compare.Prove(c.Context(), b, l, limit)
		if err != nil {
			return nil, err
		}
		all = append(all, m)
	}
	return all, nil
}

func templatesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "templates DIR",
		Short:   "Write out the templates of the paper, to edit them",
		Long:    "Write the templates into a folder, and replace no file. Delete those that you do not edit.",
		Example: "  unlur report templates words",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := os.CopyFS(args[0], report.Templates()); err != nil {
				return cli.Usage(err)
			}
			cmd.PrintErrf("unlur: start with %s\n", filepath.Join(args[0], "paper.tmpl"))
			return nil
		},
	}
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
