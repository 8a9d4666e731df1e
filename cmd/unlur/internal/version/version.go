// Package version is the version command, which prints how the program was built.
package version

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/internal/table"
)

// Command returns the version command.
func Command() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			release, compiler, platform := cli.Version(), runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH
			if cli.Format(cmd) == table.FormatText {
				_, err := fmt.Fprintf(cmd.OutOrStdout(), "unlur %s (%s, %s)\n", release, compiler, platform)
				return err
			}
			out := table.NewBareWriter(cmd.OutOrStdout(), cli.Format(cmd), "version", "go", "platform")
			err := out.Write(table.Row{Values: table.Values{
				"version": table.Text(release), "go": table.Text(compiler), "platform": table.Text(platform),
			}})
			if err != nil {
				return err
			}
			return out.Close()
		},
	}
}
