package templates

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/graph/template"
	"unlur/internal/table"
)

func findCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "find --row N",
		Short: "List the minimal single-stone edge templates of a row",
		Long: `List every minimal template for one stone on a row, mirror images once.

The region is a trapezium that stands on the edge. By default it has 2 cells left
of the stone, row+1 right of it, and one row above it. Rows 1 to 3 take under a
second, and row 4 about 20 seconds. Each template's strategy is replayed, as in check.`,
		Example: "  unlur templates find --row 3\n  unlur templates find --row 4 --left 2 --right 2 --above 0",
		Args:    cobra.NoArgs,
	}
	region := template.DefaultRegion(0)
	cmd.Flags().IntVar(&region.Row, "row", 0, "the stone's row `N`, from 1 at the edge")
	cmd.Flags().IntVar(&region.Left, "left", region.Left, "the region's `N` cells left of the stone")
	cmd.Flags().IntVar(&region.Right, "right", 0, "the region's `N` cells right of the stone (default: row+1)")
	cmd.Flags().IntVar(&region.Above, "above", region.Above, "the region's `N` rows above the stone")
	var timeout time.Duration
	addTimeout(cmd, &timeout, "the list")
	var seed uint64
	addSeed(cmd, &seed)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("row") {
			return cli.Usagef("the row is missing: give --row, such as --row 3")
		}
		if !cmd.Flags().Changed("right") {
			region.Right = template.DefaultRegion(region.Row).Right
		}
		return find(cmd, region, timeout, seed)
	}
	return cmd
}

func find(cmd *cobra.Command, region template.Region, timeout time.Duration, seed uint64) error {
	whole, err := region.Template()
	if err != nil {
		return cli.Usage(err)
	}
	ctx, cancel := cli.WithTimeout(cmd.Context(), timeout)
	defer cancel()
	var options template.Options
	stop := countNodes(&options)
	found, complete, err := template.Find(ctx, region, options)
	stop()
	if err != nil {
		return err
	}
	text := cli.Format(cmd) == table.FormatText
	if text {
		fmt.Fprintf(cmd.OutOrStdout(), "Minimal templates on row %d within this region, mirror images once: %d\n%s\n",
			region.Row, len(found), whole.Diagram(nil))
	}
	columns := []string{"row", "shape", "empty_cells", "valid", "minimal", "region", "result", "note"}
	out := cli.Output(cmd, append(columns, replayColumns()...)...)
	for _, t := range found {
		replay, err := t.Connection().Replay(ctx, seed)
		if err != nil {
			return errors.Join(fmt.Errorf("%s: %w", t, err), out.Close())
		}
		row := templateRow(t, nil)
		addReplay(row.Values, "replay", replay, seed)
		row.Values["row"] = table.Int(region.Row)
		if !text {
			row.Values["valid"], row.Values["minimal"] = table.Bool(true), table.Bool(true)
			row.Values["region"], row.Values["result"] = table.Verbatim(whole.String()), table.Verbatim("holds")
		}
		_ = out.Write(row) // Close returns the error
	}
	if !complete {
		_ = out.Write(unfinished(whole.Board()))
	}
	return errors.Join(out.Close(), cmd.Context().Err())
}
