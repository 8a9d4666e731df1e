package bench

import (
	"context"
	"fmt"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/solver"
)

// An answer is what an engine found for a position, and what that cost.
type answer struct {
	winner  game.Outcome
	nodes   uint64
	elapsed time.Duration
}

// An engine is our solver or another program.
type engine interface {
	// solve answers [game.Unknown] when its time is up.
	solve(ctx context.Context, p game.Position) (answer, error)
	// forget drops all that the engine has learned.
	forget()
}

// A run is one pass over the positions by one engine.
type run struct {
	name    string
	threads int
	own     bool // the engine is our solver
	with    func(use func(engine) error) error
}

// measure solves the tasks in order. Every engine forgets at the same points:
// when the board changes, after it has run out of time, and always if asked to.
// Forgetting is not timed.
func (r run) measure(ctx context.Context, tasks []task, alwaysForget bool, step func()) ([]answer, error) {
	answers := make([]answer, len(tasks))
	return answers, r.with(func(e engine) error {
		for i, t := range tasks {
			if i > 0 && (alwaysForget || t.Board != tasks[i-1].Board || answers[i-1].winner == game.Unknown) {
				e.forget()
			}
			var err error
			if ending := t.Ending(); ending.Over() {
				answers[i].winner = ending.Outcome
			} else {
				answers[i], err = e.solve(ctx, t.Position)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				return fmt.Errorf("position %d: %w", t.number, err)
			}
			step()
		}
		return nil
	})
}

type ownEngine struct{ solver *solver.Solver }

func ownRun(name string, search *cli.SearchFlags, config solver.Config) run {
	return run{name: name, threads: config.Threads, own: true, with: func(use func(engine) error) error {
		return search.WithSolver(func(s *solver.Solver) error { return use(ownEngine{s}) },
			func(c *solver.Config) { *c = config })
	}}
}

func (e ownEngine) solve(ctx context.Context, p game.Position) (answer, error) {
	r, err := e.solver.Solve(ctx, p)
	return answer{r.Winner, r.Nodes, r.Elapsed}, err
}

func (e ownEngine) forget() { e.solver.Clear() }
