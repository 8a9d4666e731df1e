package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/table"
)

const (
	maxPositions = 150_000 // of a job file, which the coordinator holds in memory
	maxSplit     = 999
	maxBudget    = 1000 * time.Hour
	// Each round has roundFactor times the budget of the one before, which adds at
	// most a third to the work. Below shortestRound the queue would cost more than it saves.
	roundFactor   = 4
	shortestRound = 100 * time.Millisecond
)

// A Job is a row of a job file.
type Job struct {
	Board *game.Board
	// Stones selects the contracts. On a board with no contract, 0 is the empty
	// board and 1 is each first move.
	Stones contracts.Range
	// Budget is the time for one position in the last round.
	Budget time.Duration
	// Split is the number of moves to which a position that outlasts its budget is split.
	Split int
	// Positions is the number of classes that Stones selects. [ReadJobs] sets it, and [Run] does not need it.
	Positions int
}

// ReadJobs reads and checks a whole job file. Its errors name the line, but for that of ctx.
func ReadJobs(ctx context.Context, in io.Reader) ([]Job, error) {
	r, err := table.NewReader(in, table.Columns{
		Required: []string{"size", "stones", "budget"},
		Optional: []string{"game", "rules", "rule_set", "split"},
	})
	if err != nil {
		return nil, err
	}
	var jobs []Job
	var lines []int
	total := 0
	for row := range r.All() {
		job, err := parseJob(row)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		if i := slices.IndexFunc(jobs, job.overlaps); i >= 0 {
			return nil, fmt.Errorf("line %d: the job repeats positions of line %d", row.Line, lines[i])
		}
		job.Positions, err = job.count(ctx, total)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.Line, err)
		}
		total += job.Positions
		jobs = append(jobs, job)
		lines = append(lines, row.Line)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	if len(jobs) == 0 {
		return nil, errors.New("there is no job below the header")
	}
	return jobs, nil
}

// parseJob reads all of a job but its number of positions.
func parseJob(row table.Record) (Job, error) {
	if row.Err != nil {
		return Job{}, row.Err
	}
	kind := cmp.Or(row.Get("game"), game.Unlur.String())
	rules := cmp.Or(row.Get("rules"), row.Get("rule_set"), game.Standard.String())
	b, err := table.ParseBoard(kind, whole(row.Get("size")), rules)
	if err != nil {
		return Job{}, err
	}
	stones, err := contracts.ParseRange(whole(row.Get("stones")))
	if err != nil {
		return Job{}, err
	}
	budget, err := parseBudget(row.Get("budget"))
	if err != nil {
		return Job{}, err
	}
	split, err := strconv.Atoi(cmp.Or(whole(row.Get("split")), "1"))
	if err != nil || split < 0 || split > maxSplit {
		return Job{}, fmt.Errorf("split %.40q is not a number of moves from 0 to %d", row.Get("split"), maxSplit)
	}
	openEnded := stones.Max >= contracts.All().Max
	start := game.NewGame(b)
	switch laid := start.StonesToLay(); {
	case laid > 0 && (laid < stones.Min || laid > stones.Max):
		return Job{}, fmt.Errorf("in %s seat 1 lays %d: give that as the stones", b, laid)
	case laid == 0 && !b.HasContract() && (stones.Min > 1 || (stones.Max > 1 && !openEnded)):
		return Job{}, fmt.Errorf("%s has no contract: its stones are 0 for the empty board, or 1 for each first move",
			b)
	}
	return Job{Board: b, Stones: stones, Budget: budget, Split: split}, nil
}

// count returns the number of a job's positions. It is an error if they
// and the earlier positions of the file are more than the limit.
func (j Job) count(ctx context.Context, earlier int) (int, error) {
	if j.Board.HasContract() && !j.Board.ContractReachesBorder() { // a formula counts these
		n, err := contracts.Count(j.Board, j.Stones)
		if err == nil && earlier+n > maxPositions {
			return 0, fmt.Errorf("the jobs so far have %d positions, and the limit of a file is %d",
				earlier+n, maxPositions)
		}
		return n, err
	}
	classes, err := j.Classes()
	if err != nil {
		return 0, err
	}
	n := 0
	for range classes {
		n++
		if earlier+n > maxPositions {
			return 0, fmt.Errorf("the jobs so far have more than %d positions, which is the limit of a file",
				maxPositions)
		}
		if err := ctx.Err(); err != nil {
			return 0, err
		}
	}
	return n, nil
}

// whole respells a whole number that a spreadsheet wrote as 3.0 or 3E+00, and leaves other text alone.
func whole(s string) string {
	if x, err := strconv.ParseFloat(s, 64); err == nil && x == math.Trunc(x) && x >= 0 && x < 1000 {
		return strconv.Itoa(int(x))
	}
	return s
}

var shortUnits = strings.NewReplacer(
	"seconds", "s", "second", "s", "sec", "s",
	"minutes", "m", "minute", "m", "min", "m",
	"hours", "h", "hour", "h",
)

// parseBudget reads a duration, or a bare number of seconds.
func parseBudget(s string) (time.Duration, error) {
	withoutSpaces := strings.Join(strings.Fields(s), "")
	text := shortUnits.Replace(strings.ToLower(withoutSpaces))
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	budget, err := time.ParseDuration(text)
	if err != nil || budget < time.Millisecond || budget > maxBudget {
		return 0, fmt.Errorf("budget %.40q is not a time from 1ms to %.0fh: write it as 500ms, 1.5s, 10m or 2h",
			s, maxBudget.Hours())
	}
	return budget, nil
}

func (j Job) overlaps(other Job) bool {
	return j.Board == other.Board && j.Stones.Min <= other.Stones.Max && other.Stones.Min <= j.Stones.Max
}

// Classes yields the job's positions, each canonical, in the order of their rows.
func (j Job) Classes() (iter.Seq[contracts.Class], error) {
	if j.Board.HasContract() {
		return contracts.Classes(j.Board, j.Stones)
	}
	return j.openings, nil
}

// openings yields the empty board and each class of seat 1's stones, as far as the job's stones select them.
// Before a pie or a handicap the empty board is no position.
func (j Job) openings(yield func(contracts.Class) bool) {
	start := game.NewGame(j.Board)
	if j.Stones.Min == 0 && start.StonesToLay() == 0 && !yield(contracts.Class{Position: start.Position(), Orbit: 1}) {
		return
	}
	if j.Stones.Max > 0 {
		contracts.Laid(j.Board)(yield)
	}
}

// nextBudget returns the budget of the first round that has more than tried, or 0 if there is none.
func (j Job) nextBudget(tried time.Duration) time.Duration {
	if j.Budget <= tried {
		return 0
	}
	budget := j.Budget
	for budget/roundFactor > tried && budget/roundFactor >= shortestRound {
		budget /= roundFactor
	}
	return budget
}
