package contracts

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/cputime"
	"unlur/internal/table"
)

// A heading is what an archive holds beside its rows.
type heading struct {
	// The cost of the runs that made it, unfinished searches included. It is zero if the archive states none.
	runs       int
	cpuSeconds float64
	// remarks are the comments that people have added.
	remarks    []string
	listsMoves bool
}

// costFormat ends an archive's second line.
const costFormat = "in all %d run(s) and %f s of CPU time"

// readHeading refuses a file that is not an archive of the board, or that has more than the next write would keep.
// A table of contracts may stand in for an archive if --from names it too.
func (a *archive) readHeading(b *game.Board) (h heading, err error) {
	f, err := os.Open(a.archive)
	if err != nil {
		return h, err
	}
	defer f.Close()
	rows, err := table.NewReader(f, table.Columns{
		Required: []string{"size", "contract", "winner"},
		Optional: []string{
			"game", "rules", "best_move", "winning_moves", "unknown_moves", "nodes", "format", "lemmas",
			"checksum", "source", "stones", "orbit", "to_move", "seconds",
		},
	})
	switch {
	case err != nil:
		return h, a.refuse("it is not an archive (%v)", err)
	case !rows.Has("format") && !slices.ContainsFunc(a.from, a.isArchive):
		return h, a.refuse("it is a table for --from, and not an archive")
	case len(rows.Unread()) > 0 && !a.fresh:
		return h, a.refuse("its column %.40q would be lost, though --from can read it", rows.Unread()[0])
	}
	boards := cli.NoBoardFlags()
	for row := range rows.All() { // What is wrong with a row shows when the rows are read.
		if other, err := boards.BoardOf(row); err == nil && other != b {
			return h, a.refuse("line %d is for %s, and not for %s", row.Line, other, b)
		}
	}
	h.listsMoves = rows.Has("winning_moves")
	for _, line := range rows.Remarks() {
		h.add(strings.Trim(line, "\"#\t,; ")) // as a spreadsheet may have saved it
	}
	return h, nil
}

func (a *archive) refuse(why string, args ...any) error {
	why = fmt.Sprintf(why, args...)
	return cli.Usagef("--archive: %s is left as it is, since %s: choose another name", a.archive, why)
}

// add takes in a line of comment.
func (h *heading) add(text string) {
	parts := strings.Split(text, "; ")
	_, notCost := fmt.Sscanf(parts[len(parts)-1], costFormat, &h.runs, &h.cpuSeconds)
	if notCost != nil && !strings.HasPrefix(text, "unlur contracts") {
		h.remarks = append(h.remarks, "# "+text)
	}
}

// summary is the archive's second line.
func (a *archive) summary(all []contracts.Row) string {
	var nodes uint64
	var unknown, checked int
	for _, r := range all {
		nodes += r.Nodes
		if r.Winner == game.Unknown {
			unknown++
		}
		if r.Checked {
			checked++
		}
	}
	return fmt.Sprintf("%d classes, %d of them unknown; %d nodes; "+
		"this run took %.1f s of wall time with --threads %d; %d rows checked; ",
		len(all), unknown, nodes, time.Since(a.started).Seconds(), a.search.Threads(), checked) +
		fmt.Sprintf(strings.Replace(costFormat, "%f", "%.1f",
			1), a.before.runs+1, a.before.cpuSeconds+cputime.Used().Seconds())
}

// commandLine returns the command without the flags that only say where things go.
// Its own file, which it only goes on from, is one of those.
func (a *archive) commandLine() string {
	without := []string{"archive", "db", "format", "columns", "fresh"}
	if len(a.from) == 1 && a.isArchive(a.from[0]) {
		without = append(without, "from")
	}
	return cli.CommandLine(a.Command, without...)
}
