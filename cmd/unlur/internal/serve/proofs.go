package serve

import (
	"net/http"
	"slices"

	"unlur/cmd/unlur/internal/lab"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/proof/strategy"
	"unlur/tt"
)

// proofs answers from everything that is proved without a search: the certificate,
// the database, the contract tables, and what this server's searches have found.
type proofs struct {
	certificate *strategy.Strategy // may be nil
	store       *tt.Store          // may be nil
	tables      contractTables
	found       recent[game.Position, verdict] // by canonical position
}

// book returns nil for a board that is too large to have one.
func (k *proofs) book(b *game.Board) (*contractBook, error) {
	book, err := k.tables.book(b, func(contract game.Position) verdict {
		return k.certified([]game.Position{contract}).or(k.stored(contract))
	})
	if err != nil {
		return nil, refusal{err, http.StatusInternalServerError}
	}
	return book, nil
}

// certified returns the certificate's verdict on the last of a game's positions.
func (k *proofs) certified(positions []game.Position) verdict {
	if k.certificate == nil {
		return noVerdict
	}
	winner, move := k.certificate.Answer(positions)
	return verdict{winner: winner, move: move, basis: basis.ProvedIf(winner != game.Unknown)}
}

// certifiedMove returns the move with which the certificate wins the last of a game's states, or [game.NoMove].
func (k *proofs) certifiedMove(history []game.Game) game.Move {
	g := history[len(history)-1]
	switch p := g.Position(); {
	case k.certificate == nil || k.certificate.Report().Start.Board != p.Board:
		return game.NoMove
	case g.InContract():
		return k.certificate.ContractMove(p.Stones[game.Black])
	}
	return game.Place(k.certified(positionsOf(history)).move)
}

func (k *proofs) stored(p game.Position) verdict {
	if k.store == nil {
		return noVerdict
	}
	record, ok := k.store.Get(p)
	if !ok {
		return noVerdict
	}
	return verdict{record.Winner, record.Move, record.Basis}
}

func (k *proofs) remembered(p game.Position) verdict {
	class, toClass := p.Canonical()
	v, ok := k.found.get(class)
	if !ok {
		return noVerdict
	}
	return v.withMove(toClass.Inverse().Cell(v.move))
}

// remember keeps a verdict for later requests. One that contradicts the book is an error.
func (k *proofs) remember(book *contractBook, p game.Position, v verdict) error {
	if !v.known() {
		return nil
	}
	v = v.or(k.remembered(p))
	class, toClass := p.Canonical()
	k.found.put(class, v.withMove(toClass.Cell(v.move)))
	return book.record(p, v)
}

// lookUp returns the verdict on the last of a game's positions. The certificate
// comes first, because it can only go on after its own moves.
func (k *proofs) lookUp(book *contractBook, positions []game.Position) verdict {
	p := positions[len(positions)-1]
	if end := p.Ending(); end.Over() {
		return wonBy(end.Outcome)
	}
	tabled := book.verdict(p)
	if book == nil {
		winner, _ := lab.Known(nil)(p) // a larger board may have some contracts proved
		tabled = wonBy(winner)
	}
	return k.certified(positions).or(tabled).or(k.remembered(p)).or(k.stored(p))
}

// along returns a verdict for each state of a line's history. A proof carries forward
// while the winner keeps to it, and back over each move of the winner.
func (k *proofs) along(book *contractBook, l line) []verdict {
	history := l.history()
	positions := positionsOf(history)
	verdicts := make([]verdict, len(history))
	for i := range history {
		verdicts[i] = k.lookUp(book, positions[:i+1])
		if i > 0 {
			verdicts[i] = verdicts[i].or(verdicts[i-1].after(history[i-1], l.moves[i-1]))
		}
	}
	for i, m := range slices.Backward(l.moves) {
		verdicts[i] = verdicts[i].or(verdicts[i+1].before(history[i], m))
	}
	return verdicts
}

func positionsOf(history []game.Game) []game.Position {
	positions := make([]game.Position, len(history))
	for i := range history {
		positions[i] = history[i].Position()
	}
	return positions
}
