// Package connections is the command `unlur connections`.
package connections

import (
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/connections"
)

type settings struct {
	options     connections.Options
	colour, svg string
	timeout     time.Duration
}

// Command returns the command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "connections",
		Short: "Show chains, bridges, n-connections, spanning paths and forcing moves",
		Long: `Show each colour's chains, bridges and links, its best spanning path with the
weakest link, and the forcing moves against that path.

A link is n-connected if n moves make it safe. Each count is proved to be enough,
but only a path's is ever proved to be the least. A chain is named by its first
cell. In the diagrams + is a move that the path needs, and * a cell of its carrier.`,
		Example: `  unlur connections --size 6 --black f6,d5,h5 --white e5,g7
  unlur connections --game hex --size 7 --moves "d4 c6 e2" --colour black --svg path.svg`,
	}
	positions := cli.AddPositionFlags(cmd)
	var s settings
	cmd.Flags().StringVar(&s.colour, "colour", "", "only this `COLOUR`: black or white")
	cmd.Flags().IntVar(&s.options.MaxMoves, "max-moves", connections.DefaultMaxMoves,
		"list the links that need up to `N` moves")
	cmd.Flags().BoolVar(&s.options.Indirect, "indirect", false,
		"also list the connections that pass through other chains")
	cmd.Flags().StringVar(&s.svg, "svg", "", "draw the analysis in `FILE`; - prints the SVG instead of the text")
	cli.AddTimeoutFlag(cmd, &s.timeout, "stop improving the counts after this `DURATION`, such as 2s")
	cli.AddForceFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		colours, err := s.check()
		if err != nil {
			return cli.Usage(err)
		}
		p, err := positions.Position()
		if err != nil {
			return err
		}
		return s.run(cmd, p, colours)
	}
	return cmd
}

// check returns the colours to show, or what is wrong with the flags.
func (s *settings) check() ([]game.Colour, error) {
	switch {
	case s.options.MaxMoves < 1 || s.options.MaxMoves > game.CellLimit:
		return nil, cli.Usagef("--max-moves %d is out of range: use 1 to %d", s.options.MaxMoves, game.CellLimit)
	case s.colour == "":
		return []game.Colour{game.Black, game.White}, nil
	}
	colour, err := game.ParseColour(s.colour)
	return []game.Colour{colour}, err
}

func (s *settings) run(cmd *cobra.Command, p game.Position, colours []game.Colour) error {
	path := s.svg
	if path == "-" {
		path = ""
	}
	file, err := cli.ClaimOutput(cmd, "--svg", path, cli.UneditedPicture, cmd.Flags().Args()...)
	if err != nil {
		return err
	}
	defer file.Close()
	ctx, cancel := cli.WithTimeout(cmd.Context(), s.timeout)
	defer cancel()
	a, err := connections.Analyse(ctx, p, s.options)
	// --timeout leaves an analysis to print, and Ctrl-C does not.
	err = errors.Join(err, cmd.Context().Err())
	if err != nil {
		return err
	}
	if s.svg != "" {
		picture, err := drawPaths(a, colours)
		if err != nil {
			return err
		}
		if s.svg == "-" {
			_, err := io.WriteString(cmd.OutOrStdout(), cli.SealPicture(picture))
			return err
		}
		if err := file.WritePicture(picture); err != nil {
			return err
		}
	}
	if cli.WantsProse(cmd) {
		_, err := io.WriteString(cmd.OutOrStdout(), text(a, colours))
		return err
	}
	return writeRows(cmd, a, colours)
}
