package opening

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"unlur/cmd/unlur/internal/cli"
	"unlur/cmd/unlur/internal/journal"
	"unlur/experiments/batch"
	"unlur/game"
	"unlur/solver"
)

// folderEnding is added to the name of --proof or --strategy for the folder of an unfinished run.
const folderEnding = ".unfinished"

// keepProgress sets up where solved positions and the parts of a certificate outlast the run. That is --db,
// or else a folder which goes when the run is finished: beside an output file, or in the user's cache.
// The caller must release c.folder, if that is set.
func (c *command) keepProgress(start game.Position) error {
	if c.search.DB != "" {
		return nil
	}
	dir := journal.InCache("opening", start, c.opts.Swap)
	if file := cmp.Or(c.proof, c.strategy); file != "" && !cli.IsStream(file) {
		dir = file + folderEnding
	}
	folder := journal.OpenFolder(dir, c.cluster.Fresh())
	c.folder = folder
	name := fmt.Sprintf("%s; swap %t", start, c.opts.Swap)
	force, _ := c.Flags().GetBool("force")
	if !force && len(folder.Entries) > 0 && !slices.Contains(folder.Notes, name) {
		folder.Release(false)
		return cli.Usagef("%s holds an unfinished run of another opening: choose another name, or add --fresh", dir)
	}
	folder.Note(name)
	c.opts.Earlier = func(p game.Position) solver.Result {
		e := folder.Get(p)
		return solver.Result{Winner: e.Winner, BestMove: e.Move, Nodes: e.Nodes, Basis: e.Basis}
	}
	c.opts.Solved = func(p game.Position, r solver.Result) {
		found := batch.Finding{Winner: r.Winner, Move: r.BestMove, Nodes: r.Nodes, Basis: r.Basis}
		folder.Put(p, journal.Entry{Finding: found})
	}
	if len(folder.Entries) > 0 {
		c.PrintErrf("unlur: going on from %s in %s\n", english.Plural(len(folder.Entries), "solved position", ""), dir)
	}
	if folder.Err() == nil {
		c.cluster.Parts = folder.Parts()
	}
	return nil
}

// explain tells how to go on from a run that has not finished, and returns the error that the command ends with.
func (c *command) explain(err error) error {
	var kept string
	switch {
	case c.folder == nil:
		kept = "all that is proved is stored. " + journal.GoOnFrom(c.search.DB, c.cluster.Fresh())
	case len(c.folder.Entries) == 0:
		kept = "no position is solved yet. With --db DIR, the same command goes on inside a search too"
	default:
		solved := english.Plural(len(c.folder.Entries), "position is", "positions are")
		kept = fmt.Sprintf("%s solved. %s", solved, c.folder.HowToGoOn(c.cluster.Fresh()))
	}
	switch {
	case errors.Is(err, context.Canceled) && c.Context().Err() != nil:
		return cli.Stopped("%s", kept)
	case err == nil && !c.finished:
		c.PrintErrf("unlur: the time is up: %s\n", kept)
	}
	return err
}
