package claims

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/game"
	"unlur/game/basis"
	"unlur/graph/fill"
	"unlur/graph/topology"
	"unlur/solver"
	"unlur/solver/estimate"
)

const maxEffort = 1000

// Config sets up the experiments. Start from [DefaultConfig].
type Config struct {
	// Library has the solver and the results of contracts. It is required.
	Library *fairness.Library
	Seed    uint64
	// Effort, from 1, multiplies every sample, and adds sizes to some exact tests.
	Effort int
	// Playouts is the built-in engine's budget for each move of self-play. Its searches take multiples.
	Playouts int
}

// DefaultConfig returns the settings of `unlur claims`, without a library. They may change between releases.
func DefaultConfig() Config { return Config{Seed: 1, Effort: 1, Playouts: 600} }

// Check returns an error if the effort or the playouts are out of range.
func (c Config) Check() error {
	if c.Effort < 1 || c.Effort > maxEffort {
		return fmt.Errorf("the effort %d is out of range: use 1 to %d", c.Effort, maxEffort)
	}
	if most := estimate.MaxPlayouts / choiceFactor; c.Playouts < 1 || c.Playouts > most {
		return fmt.Errorf("%d playouts are out of range: use 1 to %d", c.Playouts, most)
	}
	return nil
}

func (c Config) command(id string) string {
	command, defaults := "unlur claims "+id, DefaultConfig()
	if c.Seed != defaults.Seed {
		command += fmt.Sprintf(" --seed %d", c.Seed)
	}
	if c.Effort != defaults.Effort {
		command += fmt.Sprintf(" --effort %d", c.Effort)
	}
	if c.Playouts != defaults.Playouts {
		command += fmt.Sprintf(" --playouts %d", c.Playouts)
	}
	return command
}

// Test yields a finding for each claim. A finding depends on the seed, and not on
// which other claims are tested. An error, that of ctx included, ends them.
func Test(ctx context.Context, claims []Claim, config Config) iter.Seq2[Finding, error] {
	return func(yield func(Finding, error) bool) {
		l, err := newLab(ctx, config)
		if err != nil {
			yield(Finding{}, err)
			return
		}
		for _, c := range claims {
			if c.test == nil {
				yield(Finding{}, fmt.Errorf("the claim %.40q has no experiment: take claims from All or Select", c.ID))
				return
			}
			f := l.test(c)
			err := cmp.Or(l.err, ctx.Err())
			if !yield(f, err) || err != nil {
				return
			}
		}
	}
}

// A lab runs experiments. It keeps the first error, after which findings count for nothing.
type lab struct {
	Config
	ctx       context.Context
	err       error
	confirmed func(*game.Board) []atlas.Entrant

	// These belong to the current experiment.
	rng        *rand.Rand
	boards     []*game.Board
	timedOut   bool
	used       basis.Basis // the join of the measures that it used
	usedSolver atomic.Bool
	engineName atomic.Pointer[string]

	// These are shared by several.
	fills   map[*game.Board]fill.Verdict
	surveys map[*game.Board]topology.Survey
	paths   []pathCase
}

func newLab(ctx context.Context, config Config) (*lab, error) {
	if config.Library == nil {
		return nil, errors.New("the claims need a library")
	}
	l := &lab{Config: config, ctx: ctx, confirmed: atlas.Confirmed}
	l.fills = map[*game.Board]fill.Verdict{}
	l.surveys = map[*game.Board]topology.Survey{}
	return l, config.Check()
}

func (l *lab) test(c Claim) Finding {
	l.rng, l.boards, l.timedOut, l.used = l.stream(c.ID), nil, false, basis.Proved
	l.usedSolver.Store(false)
	l.engineName.Store(new(string))
	f := c.test(l)
	switch {
	case l.timedOut:
		f = Finding{Verdict: Undecided, Evidence: "A search that the test needs ran out of time."}
	case f.Verdict == Undecided && !f.whateverTheEffort:
		f.say("That does not settle the claim: a higher --effort may.")
	}
	if l.usedSolver.Load() {
		l.used = l.used.Join(l.Library.Solver.Basis())
	}
	f.restOn(l.used)
	c.See = cmp.Or(f.See, c.See)
	f.Claim, f.Command, f.Boards, f.Engine = c, l.command(c.ID), l.boards, *l.engineName.Load()
	return f
}

func (l *lab) stream(name string) *rand.Rand {
	return rand.New(rand.NewPCG(l.Seed, uint64(crc32.ChecksumIEEE([]byte(name)))))
}

// failed notes an error, and reports whether the experiment should stop.
func (l *lab) failed(errs ...error) bool {
	l.err = cmp.Or(l.err, errors.Join(errs...), l.ctx.Err())
	return l.err != nil
}

func (l *lab) use(b *game.Board, err error) *game.Board {
	if err != nil {
		panic(err) // the sizes are constants of this package
	}
	if !slices.Contains(l.boards, b) {
		l.boards = append(l.boards, b)
	}
	return b
}

func (l *lab) unlur(side int, rules game.Rules) *game.Board { return l.use(game.NewUnlur(side, rules)) }

func (l *lab) hex(columns, rows int) *game.Board { return l.use(game.NewHex(columns, rows)) }

// solver returns the solver, and notes that the experiment may rest on whatever that has used.
func (l *lab) solver() *solver.Solver {
	l.usedSolver.Store(true)
	return l.Library.Solver
}

func (l *lab) threads() int { return max(l.Library.Parallel, 1) }

func (l *lab) solve(p game.Position) solver.Result { return l.decided(l.solver().Solve(l.ctx, p)) }

func (l *lab) solveMoves(p game.Position) solver.Result {
	return l.decided(l.solver().SolveMoves(l.ctx, p))
}

func (l *lab) decided(r solver.Result, err error) solver.Result {
	l.failed(err)
	l.timedOut = l.timedOut || r.Winner == game.Unknown || !r.UnknownMoves.IsEmpty()
	return r
}

// measure returns all that is known of a board's contracts. After an error it has no classes.
func (l *lab) measure(side int, rules game.Rules) *fairness.Measures {
	b := l.unlur(side, rules)
	m, err := l.Library.Measure(l.ctx, b, contracts.All())
	if l.failed(err) {
		return &fairness.Measures{Board: b}
	}
	l.used = l.used.Join(m.Basis)
	return m
}

// pick returns n random cells of a set that has at least as many.
func pick(rng *rand.Rand, from game.Set, n int) game.Set {
	cells := from.Cells()
	rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	return game.SetOf(cells[:n]...)
}

// ring returns the cells from near to far steps from the centre.
func ring(b *game.Board, near, far int) game.Set {
	var cells game.Set
	for c := range b.Cells().All() {
		if d := b.Distance(c, b.Centre()); d >= near && d <= far {
			cells = cells.With(c)
		}
	}
	return cells
}

func contract(b *game.Board, stones game.Set) game.Position {
	return game.Position{Board: b, Stones: [2]game.Set{game.Black: stones}, ToMove: game.White}
}

// randomGame yields the unfinished positions of a game of random moves from p.
func randomGame(rng *rand.Rand, p game.Position) iter.Seq[game.Position] {
	return func(yield func(game.Position) bool) {
		for at := p; !at.Ending().Over() && yield(at); {
			at = at.Play(pick(rng, at.Empty(), 1).First())
		}
	}
}
