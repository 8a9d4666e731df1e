package serve

import (
	"slices"
	"sync"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/phase"
)

// findings collect what is known of the moves of one position, and what searches add to it.
type findings struct {
	line   line
	proofs *proofs
	book   *contractBook // nil on boards that have none
	// certified is the move with which the certificate wins, or [game.NoMove].
	certified game.Move
	// expected names the move that the line of the position before gave here, if there was one.
	expected string

	mu sync.Mutex
	// position is the verdict on the position. In the contract that is the one after a pass.
	position verdict
	options  []option
}

// An option is a legal move.
type option struct {
	move  game.Move
	after game.Game
	// colour is the mover's afterwards. After a contract stone it is what a pass would leave them.
	colour game.Colour
	// class is the canonical position after the move, and verdict is on that class, without a move.
	class game.Position
	verdict
	// byCertificate is what the certificate proves of a contract stone.
	byCertificate phase.Value
	opinion       *opinion
}

// newFindings starts from all that is proved already.
func newFindings(k *proofs, l line) (*findings, error) {
	book, err := k.book(l.board())
	if err != nil {
		return nil, err
	}
	g := l.current
	history := slices.Clip(l.history()[:g.Plies()+1])
	positions := slices.Clip(positionsOf(history))
	f := &findings{line: l, proofs: k, book: book, certified: k.certifiedMove(history)}
	for _, m := range l.legalMoves() {
		o := option{move: m, after: g, colour: game.White, verdict: noVerdict, byCertificate: phase.Unknown()}
		_ = o.after.Play(m) // legal
		o.class = classOf(o.after.Position())
		if o.after.SeatOf(game.Black) == g.SeatToMove() {
			o.colour = game.Black
		}
		if o.after.InContract() && k.certifiedMove(append(history, o.after)) != game.NoMove {
			o.byCertificate = phase.Exactly(phase.Loss)
		}
		f.options = append(f.options, o)
	}
	if g.InContract() && f.certified.Cell() != game.NoCell {
		f.eachTwin(f.option(f.certified).class, func(o *option) { o.byCertificate = phase.Exactly(phase.Win) })
	}
	verdicts := k.along(book, l)
	f.position = verdicts[g.Plies()]
	if g.Plies() < len(l.moves) && l.moves[g.Plies()] != game.Resign {
		next := l.history()[g.Plies()+1]
		f.learn(classOf(next.Position()), verdicts[g.Plies()+1])
	}
	for _, o := range f.options {
		f.learn(o.class, k.lookUp(book, append(positions, o.after.Position())))
	}
	return f, f.conclude()
}

func (f *findings) option(m game.Move) *option {
	return &f.options[slices.IndexFunc(f.options, func(o option) bool { return o.move == m })]
}

// eachTwin visits the moves that lead to one class.
func (f *findings) eachTwin(class game.Position, visit func(*option)) {
	for i := range f.options {
		if f.options[i].class == class {
			visit(&f.options[i])
		}
	}
}

func (f *findings) learn(class game.Position, v verdict) {
	f.eachTwin(class, func(o *option) { o.verdict = o.or(v.withMove(game.NoCell)) })
}

// prove records a verdict on the position, or on one that a move leads to. One that contradicts the book is an error.
func (f *findings) prove(p game.Position, v verdict) error {
	if !v.known() {
		return nil
	}
	if err := f.proofs.remember(f.book, p, v); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if p == f.line.current.Position() {
		f.position = f.position.or(v)
	}
	f.learn(classOf(p), v)
	return f.conclude()
}

// conclude draws what follows for the position from its moves, and for the moves from the position.
func (f *findings) conclude() error {
	g := f.line.current
	mover := g.Position().ToMove
	allLose := wonBy(mover.Other().Wins())
	for _, o := range f.options {
		f.position = f.position.or(o.before(g, o.move))
		if o.move.Cell() != game.NoCell && o.winner != allLose.winner {
			allLose = noVerdict
		}
		allLose.basis = allLose.basis.Inherit(o.basis)
	}
	if !g.InContract() {
		f.position = f.position.or(allLose)
	}
	for _, o := range f.options {
		if follows := f.position.after(g, o.move); follows.known() {
			f.learn(o.class, follows)
		}
	}
	return f.proofs.remember(f.book, g.Position(), f.position)
}

// needsSearch reports whether the position's winner, or else its best move, is still to be found.
func (f *findings) needsSearch() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	isLost := f.position.winner == f.line.current.Position().ToMove.Other().Wins()
	return !isLost && f.position.move == game.NoCell
}

// open returns one move for each class that a search has yet to prove.
func (f *findings) open() []option {
	f.mu.Lock()
	defer f.mu.Unlock()
	var open []option
	seen := map[game.Position]bool{}
	for _, o := range f.options {
		if !seen[o.class] && !o.known() && !f.worth(o).Proved() {
			seen[o.class] = true
			open = append(open, o)
		}
	}
	return open
}

// scores returns the proved score of each move that has one, for the seat that makes it.
func (f *findings) scores() map[game.Move]float64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	scores := map[game.Move]float64{}
	for _, o := range f.options {
		if worth := f.worth(o); worth.Proved() {
			scores[o.move] = worth.Low
		}
	}
	return scores
}

func (f *findings) allProved() bool { return len(f.scores()) == len(f.options) }

// worth returns what is proved of a move, for the seat that makes it.
func (f *findings) worth(o option) phase.Value {
	switch {
	case f.maySwap(o):
		// The opponent takes whichever colour is better.
		return phase.Of(o.winner, game.Black).Or(phase.Of(o.winner, game.White)).ForOpponent()
	case !o.after.InContract():
		return phase.Of(o.winner, o.colour)
	case o.byCertificate.Proved():
		return o.byCertificate
	case f.book != nil:
		return f.book.value(o.after.Position().Stones[game.Black]).ForOpponent()
	}
	// The opponent may pass and take Black, or may have something better.
	return phase.Of(o.winner, game.Black).Or(phase.Unknown()).ForOpponent()
}

// maySwap reports whether the opponent may answer a move with Hex's swap.
func (f *findings) maySwap(o option) bool { return f.line.swapAhead() && !o.after.Ending().Over() }

// source returns the field source of what is said of a move.
func (f *findings) source(o option) string {
	switch {
	case o.byCertificate.Proved():
		return basis.Proved.Source()
	case o.after.InContract():
		return o.basis.Join(f.book.basisOfValue(o.after.Position().Stones[game.Black])).Source()
	}
	return o.basis.Source()
}
