package bench

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/internal/table"
)

// A grouping is what one row of the report stands for.
type grouping string

const (
	byPosition grouping = "position"
	byBoard    grouping = "board"
	byRun      grouping = "run"
)

// maxConflicts is the most disagreements that the error spells out.
const maxConflicts = 10

// A report prints runs, and compares each with those before it.
type report struct {
	out    *table.Writer
	tasks  []task
	unit   grouping
	first  []answer
	claims []claim // the first winner named for each task
	bad    cli.BadRows

	conflicts []error
}

type claim struct {
	winner game.Outcome
	by     string
}

func newReport(cmd *cobra.Command, tasks []task, unit grouping, fromFile bool) *report {
	columns := []string{"run", "threads"}
	if unit == byPosition {
		columns = append(columns, "position", "black", "white", "to_move", "winner")
	}
	columns = append(columns, "solved", "unknown", "nodes", "seconds", "time_ratio", "speedup", "peak_mb", "signature")
	if fromFile {
		columns = append(columns, "error")
	}
	r := &report{out: cli.Output(cmd, columns...), tasks: tasks, unit: unit}
	for _, t := range tasks {
		r.claims = append(r.claims, claim{t.expected, "the file"})
	}
	return r
}

// write prints a row. A failure comes back from close.
func (r *report) write(b *game.Board, values table.Values) {
	_ = r.out.Write(table.Row{Board: b, Values: values})
}

func (r *report) addBad(rows []badRow) {
	for _, row := range rows {
		r.write(nil, table.Values{"error": r.bad.Add(row.line, row.err)})
	}
}

// add prints the rows of a run, and last its total.
func (r *report) add(by run, answers []answer) {
	if r.first == nil {
		r.first = answers
	}
	r.compare(by, answers)
	var boards []*game.Board
	for i, t := range r.tasks {
		if !slices.Contains(boards, t.Board) {
			boards = append(boards, t.Board)
		}
		if r.unit == byPosition {
			values := r.sum(by, answers, []int{i})
			values["position"], values["winner"] = table.Int(t.number), table.Text(answers[i].winner.String())
			values.AddPosition(t.Position)
			r.write(t.Board, values)
		}
	}
	if r.unit == byBoard && len(boards) > 1 {
		for _, b := range boards {
			r.write(b, r.sum(by, answers, r.tasksOn(b)))
		}
	}
	total := r.sum(by, answers, r.tasksOn(nil))
	if peak, ok := peakMemory(); ok && by.own {
		total["peak_mb"] = table.Int(peak / 1e6)
	}
	isUnknown := func(a answer) bool { return a.winner == game.Unknown }
	if by.own && by.threads == 1 && !slices.ContainsFunc(answers, isUnknown) {
		total["signature"] = table.Verbatim(signature(answers))
	}
	var board *game.Board
	if len(boards) == 1 {
		board = boards[0]
	}
	r.write(board, total)
}

// tasksOn returns the indices of the tasks on b, or of all if it is nil.
func (r *report) tasksOn(b *game.Board) []int {
	var indices []int
	for i, t := range r.tasks {
		if b == nil || t.Board == b {
			indices = append(indices, i)
		}
	}
	return indices
}

// sum adds up the answers with the given indices.
func (r *report) sum(by run, answers []answer, indices []int) table.Values {
	var nodes uint64
	var elapsed, first time.Duration
	unknown, finished := 0, true
	for _, i := range indices {
		nodes, elapsed, first = nodes+answers[i].nodes, elapsed+answers[i].elapsed, first+r.first[i].elapsed
		if answers[i].winner == game.Unknown {
			unknown++
		}
		finished = finished && answers[i].winner != game.Unknown && r.first[i].winner != game.Unknown
	}
	values := table.Values{
		"run":        table.Text(by.name),
		"threads":    table.Int(by.threads),
		"solved":     table.Int(len(indices) - unknown),
		"unknown":    table.Int(unknown),
		"nodes":      table.Int(nodes),
		"seconds":    table.Float(elapsed.Seconds(), 3),
		"time_ratio": table.Float(elapsed.Seconds()/first.Seconds(), 2),
		"speedup":    table.Float(first.Seconds()/elapsed.Seconds(), 2),
	}
	if !finished { // A ratio to a search that timed out would only measure the timeout.
		values["time_ratio"], values["speedup"] = table.Null(), table.Null()
	}
	if nodes == 0 && !by.own {
		values["nodes"] = table.Null()
	}
	return values
}

// signature is a checksum of each position's node count, so that changes which cancel in the total still show.
func signature(answers []answer) string {
	var counts []byte
	for _, a := range answers {
		counts = fmt.Appendln(counts, a.nodes)
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(counts))
}

// compare notes the answers that contradict the file or an earlier run. An unknown winner contradicts nothing.
func (r *report) compare(by run, answers []answer) {
	name := by.name
	if by.threads > 1 {
		name = fmt.Sprintf("%s on %d threads", name, by.threads)
	}
	for i, a := range answers {
		switch earlier := r.claims[i]; {
		case earlier.winner == game.Unknown:
			r.claims[i] = claim{a.winner, name}
		case a.winner != game.Unknown && a.winner != earlier.winner:
			r.conflicts = append(r.conflicts, fmt.Errorf("position %d (%s): %s says %s, and %s says %s",
				r.tasks[i].number, r.tasks[i].Position, earlier.by, earlier.winner, name, a.winner))
		}
	}
}

// close ends the table, and returns all that went wrong.
func (r *report) close() error {
	var conflict error
	if n := len(r.conflicts); n > 0 {
		conflict = fmt.Errorf("the answers differ (%d in all):\n%w",
			n, errors.Join(r.conflicts[:min(n, maxConflicts)]...))
	}
	return errors.Join(r.out.Close(), conflict, r.bad.Err())
}
