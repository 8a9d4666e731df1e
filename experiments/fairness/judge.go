package fairness

import (
	"cmp"
	"context"
	"time"

	"unlur/experiments/analysis"
	"unlur/experiments/contracts"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

const (
	// maxProvable is the most empty cells at which a proof gets all of its time without [Library.Solve]: all of side 4.
	maxProvable = 37
	// Up to maxWorthATry, which admits side 5, the contract itself gets a share of that time.
	maxWorthATry = 64
	tryShare     = 5
)

// JudgeOptions tune [Library.Judge]. The zero value is ready to use.
type JudgeOptions struct {
	// Timeout is the time for a proof, and again for the engine's advice. Zero means no limit.
	Timeout time.Duration
	// Panel plays the games, and its engine gives the advice. They get the library's solver and threads.
	Panel panel.Panel
	// FreshGames plays games even on a contract for which the program has some.
	FreshGames bool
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
	// AdviceBasis is exact if a proof decides the advice, and estimated if it is the engine's.
	AdviceBasis basis.Basis
	// Score is Black's: by the proof, or else in the panel's games.
	Score panel.Score
	// Engine names the engine of estimated advice.
	Engine string
}

// Judge says how a contract stands, on any board. It tries to prove what the
// library lacks, up to side 5 or with [Library.Solve], and leaves the rest to the panel and the engine.
func (l *Library) Judge(ctx context.Context, contract game.Position, opts JudgeOptions) (Judgement, error) {
	b, stones := contract.Board, contract.Stones[game.Black]
	analyst := l.analyst()
	analyst.FreshGames = opts.FreshGames
	book, err := l.bookFor(ctx, analyst, b, stones)
	if err != nil {
		return Judgement{}, err
	}
	empty, limit := contract.Empty().Len(), opts.Timeout
	mayProve := empty <= maxProvable || l.Solve
	if !mayProve {
		limit /= tryShare
	}
	proving := ctx
	if limit > 0 {
		var cancel context.CancelFunc
		proving, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	if row := book.Rows()[book.Index(stones)]; (mayProve || empty <= maxWorthATry && limit > 0) && l.lacks(row) {
		if row, err = l.solveClass(proving, row.Class); err == nil {
			err = book.Add(row)
		}
		if err != nil {
			return Judgement{}, err
		}
	}
	j := measure(book).judge(stones)
	players := opts.Panel
	players.Engine.Threads, players.Engine.Solver = l.Parallel, l.Solver
	engine := players.Engine
	engine.Playouts, engine.Timeout = estimate.DefaultSearchPlayouts, opts.Timeout
	j.Engine = engine.Engine(b)
	if j.Winner != game.Unknown {
		j.Score = panel.Exact(estimate.Exact(j.Winner).BlackWins, basis.Proved.Inherit(j.Basis))
	}
	if j.Advice != game.NoMove && j.Winner != game.Unknown {
		return j, ctx.Err()
	}
	study, err := studyOf(analyst, book, stones, engine)
	if err == nil && mayProve && j.Advice == game.NoMove {
		err = study.ProvePhase(proving, false)
	}
	if err == nil {
		err = j.complete(ctx, analyst, study, players)
	}
	return j, cmp.Or(err, ctx.Err())
}

// studyOf returns a study of the contract phase after some stones, which knows the results of a book.
func studyOf(
	a *analysis.Analyst, book *contracts.Book, stones game.Set, engine estimate.Config,
) (*analysis.Study, error) {
	for _, row := range book.Rows() {
		if err := a.Remember(row.Position, row.Result); err != nil {
			return nil, err
		}
	}
	g := game.NewGame(book.Board())
	for stone := range stones.All() {
		if err := g.Play(game.Place(stone)); err != nil {
			return nil, err
		}
	}
	return a.Study(analysis.LineAt(g), engine)
}

// complete adds the games and the advice that the measures have left open.
func (j *Judgement) complete(
	ctx context.Context, a *analysis.Analyst, study *analysis.Study, players panel.Panel,
) (err error) {
	if j.Winner == game.Unknown {
		if j.Score, err = a.Judge(ctx, j.Position, players); err != nil {
			return err
		}
		study.UseGames(j.Score)
		j.Basis = j.Basis.Inherit(j.Score.Basis)
	}
	if j.Advice != game.NoMove {
		return nil
	}
	position := study.Report().Position
	advice, err := study.Suggest(ctx)
	j.NextSeat, j.Advice, j.AdviceBasis = position.Result, advice.Move, basis.Estimated
	if j.NextSeat == Win || j.NextSeat == Draw {
		j.Good, j.AdviceBasis = []game.Move{advice.Move}, advice.Basis
	}
	j.Basis = j.Basis.Inherit(position.Basis).Inherit(advice.Basis)
	return err
}

// bookFor returns all that is known of a small board, or on a larger one of a contract and the next ones.
// Of a large built-in table it reads only the rows that the judgement rests on.
func (l *Library) bookFor(
	ctx context.Context, a *analysis.Analyst, b *game.Board, stones game.Set,
) (*contracts.Book, error) {
	if _, err := b.Contract(stones); err != nil {
		return nil, err
	}
	index, err := a.Index(b)
	if err != nil {
		return nil, err
	}
	var book *contracts.Book
	if analysis.IsSmall(b) && (l.From != nil || index.Len() <= maxTinyClasses) {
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
	return book, a.Fill(book)
}

// judge returns what the measures say of one of their contracts. It gives no advice if they do not
// decide the contract phase.
func (m *Measures) judge(stones game.Set) Judgement {
	j := Judgement{Class: *m.Find(stones), Advice: game.NoMove}
	if j.NextSeat == Unknown {
		return j
	}
	options := m.Options(stones)
	j.Basis = j.Basis.Inherit(basis.JoinAll(options, func(o Option) basis.Basis { return o.Basis }))
	j.AdviceBasis = basis.Proved.Inherit(j.Basis)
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
