package templates

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/listing"
	"unlur/game"
	"unlur/graph/template/catalogue"
	"unlur/internal/table"
)

func catalogueCommand() *cobra.Command {
	stored := catalogue.StoredLimits()
	cmd := &cobra.Command{
		Use:   "catalogue",
		Short: "List Unlur's own templates: to one side, to either of two, and to both",
		Long: fmt.Sprintf(`List Unlur's minimal single-stone templates, one of each symmetry class.

Sides 4 to 6 are built in, with carriers of up to %d cells to one side, %d to
either of two and %d to both. Anything else is searched for. The columns
forces_corner and forces_third_side give an intrusion that forces it, if one does.
Each template is proved again, and its strategy replayed, as in check.`,
			stored[catalogue.OneSide], stored[catalogue.EitherSide], stored[catalogue.BothSides]),
		Example: "  unlur templates catalogue --summary\n  unlur templates catalogue --size 6 --stone c3 --goal both",
		Args:    cobra.NoArgs,
	}
	l := lister{cmd: cmd, rowList: listing.AddFlags(cmd)}
	addTimeout(cmd, &l.timeout, "a board's search")
	cmd.Flags().StringVar(&l.size, "size", "", "Unlur's side `N` (default: 4, 5 and 6)")
	cmd.Flags().StringVar(&l.goal, "goal", "", "only this `GOAL`: one, either or both")
	cmd.Flags().StringVar(&l.stone, "stone", "", "only this `CELL` and its images (needs --size)")
	cmd.Flags().IntVar(&l.maxCells, "max-cells", 0, "carriers of up to `N` cells")
	cmd.Flags().BoolVar(&l.search, "search", false, "search even for what is built in")
	cmd.Flags().BoolVar(&l.summary, "summary", false, "print only the counts")
	cmd.Flags().StringVar(&l.svg, "svg", "", "also draw each template as an SVG file in `DIR`")
	cli.AddForceFlag(cmd)
	addSeed(cmd, &l.seed)
	cmd.RunE = func(*cobra.Command, []string) error { return l.run() }
	return cmd
}

type lister struct {
	cmd                    *cobra.Command
	timeout                time.Duration
	rowList                *listing.Flags
	size, goal, stone, svg string
	maxCells               int
	search, summary        bool
	seed                   uint64
}

func (l *lister) run() error {
	boards, err := l.boards()
	limits, limitsErr := l.limits()
	if err := errors.Join(err, limitsErr); err != nil {
		return cli.Usage(err)
	}
	stones, err := l.stones(boards[0])
	if err != nil {
		return cli.Usage(err)
	}
	unlock, err := l.claimPictures(boards)
	if err != nil {
		return err
	}
	defer unlock()
	tally := listing.Tally{Noun: "templates", Column: "goal"}
	if l.summary {
		tally = listing.Tally{} // The rows are counts already.
	}
	out := l.rowList.StartTally(tally, l.columns()...)
	for _, b := range boards {
		if err := l.list(out, b, limits, stones); err != nil {
			return errors.Join(err, out.Close())
		}
	}
	return out.Close()
}

func (l *lister) columns() []string {
	columns := []string{"stone", "goal", "sides", "empty_cells", "carrier", "forces_corner", "forces_third_side"}
	replay := replayColumns()
	if l.summary {
		columns = []string{"goal", "max_cells", "templates", "cover_corner", "force_corner", "force_third_side"}
		replay = []string{"replay_complete", "replay_sampled"}
	}
	if l.timeout > 0 {
		columns = append(columns, "result", "note")
	}
	return append(columns, replay...)
}

// list writes the templates of one board, for the given stones or else for all.
func (l *lister) list(out *listing.List, b *game.Board, limits catalogue.Limits, stones game.Set) error {
	ctx, cancel := cli.WithTimeout(l.cmd.Context(), l.timeout)
	defer cancel()
	entries, complete, err := l.entries(ctx, b, limits)
	if err != nil {
		return cli.Usage(err)
	}
	var listed []replayedEntry
	for _, e := range entries {
		if e.Carrier.Len() > limits[e.Goal] || !stones.IsEmpty() && !stones.Has(e.Stone) {
			continue
		}
		replay, err := e.Connection().Replay(ctx, l.seed)
		if err != nil {
			return fmt.Errorf("%s: %w", e, err)
		}
		listed = append(listed, replayedEntry{e, replay})
	}
	for _, row := range l.rows(b, listed, limits) {
		_ = out.Write(row) // Close returns the error
	}
	if !complete && l.timeout > 0 {
		_ = out.Write(unfinished(b))
	}
	return errors.Join(l.draw(b, listed), l.cmd.Context().Err())
}

func (l *lister) boards() ([]*game.Board, error) {
	sizes := []string{l.size}
	if l.size == "" {
		sizes = nil
		for _, side := range catalogue.StoredSides() {
			sizes = append(sizes, strconv.Itoa(side))
		}
	}
	var boards []*game.Board
	for _, size := range sizes {
		b, err := game.NewBoard(game.Unlur, size, game.Standard)
		if err != nil {
			return nil, err
		}
		boards = append(boards, b)
	}
	return boards, nil
}

// limits gives a goal that is not wanted the limit 0.
func (l *lister) limits() (catalogue.Limits, error) {
	limits := catalogue.StoredLimits()
	if l.cmd.Flags().Changed("max-cells") {
		if l.maxCells < 1 || l.maxCells > catalogue.MaxCarrier {
			return limits, fmt.Errorf("--max-cells %d is out of range: use 1 to %d", l.maxCells, catalogue.MaxCarrier)
		}
		limits = catalogue.Limits{l.maxCells, l.maxCells, l.maxCells}
	}
	if l.goal == "" {
		return limits, nil
	}
	goal, err := catalogue.ParseGoal(l.goal)
	var only catalogue.Limits
	only[goal] = limits[goal]
	return only, err
}

// stones returns the images of --stone, or nothing without that flag.
func (l *lister) stones(b *game.Board) (game.Set, error) {
	var images game.Set
	if l.stone == "" {
		return images, nil
	}
	if l.size == "" {
		return images, errors.New("--stone needs --size")
	}
	c, err := b.ParseCell(l.stone)
	if err != nil {
		return images, err
	}
	for _, s := range b.Symmetries() {
		images = images.With(s.Cell(c))
	}
	return images, nil
}

func (l *lister) entries(
	ctx context.Context, b *game.Board, limits catalogue.Limits,
) (entries []catalogue.Entry, complete bool, err error) {
	side, _ := b.Dimensions()
	beyond := func(g catalogue.Goal) bool { return limits[g] > catalogue.StoredLimits()[g] }
	if !l.search && slices.Contains(catalogue.StoredSides(), side) && !slices.ContainsFunc(catalogue.Goals(), beyond) {
		entries, err = catalogue.Stored(b)
		return entries, true, err
	}
	progress := cli.StartProgress("stones and goals", 0, nil)
	defer progress.Stop()
	return catalogue.Search(ctx, b, limits, progress.Set)
}

func (l *lister) rows(b *game.Board, entries []replayedEntry, limits catalogue.Limits) []table.Row {
	var rows []table.Row
	if !l.summary {
		for _, e := range entries {
			rows = append(rows, e.row(l.seed))
		}
		return rows
	}
	for _, goal := range catalogue.Goals() {
		if limits[goal] > 0 {
			rows = append(rows, summaryRow(b, goal, limits[goal], entries))
		}
	}
	return rows
}
