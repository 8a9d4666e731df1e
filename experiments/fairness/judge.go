package fairness

import (
	"cmp"
	"context"
	"slices"
	"time"

	"unlur/experiments/contracts"
	"unlur/experiments/opening"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// maxProvable is the most empty cells at which a proof is tried without [Library.Solve]: all of side 4.
const maxProvable = 37

// JudgeOptions tune [Library.Judge]. The zero value is ready to use.
type JudgeOptions struct {
	// Timeout is the time for a proof, and again for each estimate. Zero means no limit.
	Timeout time.Duration
	// Seed decides the random choices of the estimates.
	Seed uint64
	// Model and NoModel choose the engine, as in [estimate.Config].
	Model   *estimate.Model
	NoModel bool
}

// A Judgement is how one contract stands, in the cells in which it was given.
// Its Basis is imported if any part of it may rest on an imported result. Its Strict may be [Maybe]
// where [Library.Measure] would decide it.
type Judgement struct {
	Class
	// Advice is what the next seat should do. If every move loses, it is the one that
	// leaves the contract with the most lemmas, or the pass if none has any.
	Advice game.Move
	// Good are the moves that are known to keep a win or a draw.
	Good []game.Move
	// Guessed reports that Advice is the engine's, because no proof decides.
	Guessed bool
	// Estimate is set if the winner is unknown.
	Estimate *estimate.Estimate
	// Engine names the engine of the estimate and of a guess.
	Engine string
}

// Judge says how a contract stands, on any board. It tries to prove what the
// library lacks, up to side 4 or with [Library.Solve], and leaves the rest to the engine.
func (l *Library) Judge(ctx context.Context, contract game.Position, opts JudgeOptions) (Judgement, error) {
	b, stones := contract.Board, contract.Stones[game.Black]
	book, err := l.bookFor(ctx, b, stones)
	if err != nil {
		return Judgement{}, err
	}
	j := measure(book).judge(stones)
	if j.Position.Empty().Len() <= maxProvable || l.Solve {
		if err := l.prove(ctx, &j, book, opts.Timeout); err != nil {
			return Judgement{}, err
		}
	}
	engine := estimate.Config{Model: opts.Model, NoModel: opts.NoModel, Seed: opts.Seed, Threads: l.Parallel, Timeout: opts.Timeout, Solver: l.Solver}
	j.Engine = engine.Engine(b)
	if j.Winner == game.Unknown {
		e, err := estimate.SelfPlay(ctx, j.Position, engine)
		if err != nil {
			return Judgement{}, err
		}
		j.Estimate, j.Basis = &e, j.Basis.Inherit(e.Basis)
	}
	if j.Advice == game.NoMove {
		j.Guessed = true
		j.Advice, err = l.guess(ctx, &j.Class, j.Estimate, engine)
		if err != nil {
			return Judgement{}, err
		}
		j.Basis = j.Basis.Inherit(l.Solver.Basis()) // the engine hands its endings to the solver
	}
	return j, ctx.Err()
}

// bookFor returns all that is known of a small board, or on a larger one of a contract and the next ones.
// Of a large built-in table it reads only the rows that the judgement rests on.
func (l *Library) bookFor(ctx context.Context, b *game.Board, stones game.Set) (*contracts.Book, error) {
	if _, err := b.Contract(stones); err != nil {
		return nil, err
	}
	index, err := contracts.OpenIndex(l.builtIn(), b)
	if err != nil {
		return nil, err
	}
	var book *contracts.Book
	if isSmall(b) && (l.From != nil || index.Len() <= maxTinyClasses) {
		book, err = l.open(ctx, b, contracts.All())
	} else {
		book, err = index.BookAround(stones)
	}
	if err != nil {
		return nil, err
	}
	if err := l.fillFrom(ctx, book, contracts.All()); err != nil {
		return nil, err
	}
	return book, l.consultStore(book)
}

// judge returns what the measures say of one of their contracts. It gives no advice if they do not decide the contract phase.
func (m *Measures) judge(stones game.Set) Judgement {
	j := Judgement{Class: *m.Find(stones), Advice: game.NoMove}
	if j.NextSeat == Unknown {
		return j
	}
	options := m.Options(stones)
	j.Basis = j.Basis.Inherit(basis.JoinAll(options, func(o Option) basis.Basis { return o.Basis }))
	if j.NextSeat == Loss {
		j.Advice = m.hardestMove(&j.Class)
		return j
	}
	for _, o := range options {
		if o.Value == j.NextSeat {
			j.Good = append(j.Good, o.Move)
		}
	}
	j.Advice = j.Good[0]
	return j
}

// hardestMove returns the move that leaves the contract with the most lemmas.
func (m *Measures) hardestMove(c *Class) game.Move {
	hardest, most := game.Pass, c.Lemmas
	for cell, next := range m.book.Neighbours(c.Stones(), c.Free()) {
		if next >= 0 && m.book.Rows()[next].Lemmas > most {
			hardest, most = game.Place(cell), m.book.Rows()[next].Lemmas
		}
	}
	return hardest
}

// prove searches for the winner of the contract, and then for the best move, as far as the book lacks them.
func (l *Library) prove(ctx context.Context, j *Judgement, book *contracts.Book, limit time.Duration) error {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	if known := book.Rows()[book.Index(j.Stones())]; l.lacks(known) {
		row, err := l.solveClass(ctx, known.Class)
		if err != nil {
			return err
		}
		if err := book.Add(row); err != nil {
			return err
		}
		*j = measure(book).judge(j.Stones())
	}
	if j.Advice != game.NoMove || ctx.Err() != nil {
		return nil
	}
	r, err := opening.Solve(ctx, l.Solver, book.Board(), opening.Options{Contract: j.Stones(), Parallel: max(l.Parallel, 1), Store: l.Store})
	switch {
	case r.Winner == j.Seat():
		j.NextSeat, j.Advice, j.Good = Win, r.BestMove, []game.Move{r.BestMove}
	case r.Draw:
		j.NextSeat, j.Advice, j.Good = Draw, r.BestMove, []game.Move{r.BestMove}
	case r.Winner != game.NoSeat:
		j.NextSeat = Loss
	}
	j.Basis = j.Basis.Inherit(r.Basis)
	return err
}

// guess returns the engine's move, unless that is known to lose and another is not.
// Games on the contract, which may be nil, decide whether to pass if they show a favourite.
func (l *Library) guess(ctx context.Context, c *Class, games *estimate.Estimate, engine estimate.Config) (game.Move, error) {
	if games != nil && games.Low > 0.5 {
		return game.Pass, nil
	}
	g := game.NewGame(c.Position.Board)
	for stone := range c.Stones().All() {
		if err := g.Play(game.Place(stone)); err != nil {
			return game.NoMove, err
		}
	}
	options, err := estimate.Analyse(ctx, g, engine)
	if err != nil {
		return game.NoMove, err
	}
	move := options[0].Move
	if move == game.Pass && len(options) > 1 && games != nil && games.High < 0.5 {
		move = options[1].Move
	}
	losesToPass := c.Giving(game.BlackWins)
	refuted := move == game.Pass && c.Winner == game.WhiteWins || losesToPass.Has(move.Cell())
	if !refuted {
		return move, nil
	}
	// After a safe stone the other seat cannot win by passing.
	safe := c.Giving(game.WhiteWins).Union(c.Giving(game.Draw))
	candidates := cmp.Or(safe, c.Giving(game.Unknown), c.Free())
	if candidates.IsEmpty() || c.Winner == game.Unknown && candidates.SubsetOf(losesToPass) {
		return game.Pass, nil
	}
	forWhite := func(cell game.Cell) float64 {
		p := c.Position
		p.Stones[game.Black] = c.Stones().With(cell)
		return l.Solver.Guess(p)
	}
	best := slices.MaxFunc(candidates.Cells(), func(a, b game.Cell) int { return cmp.Compare(forWhite(a), forWhite(b)) })
	return game.Place(best), nil
}
