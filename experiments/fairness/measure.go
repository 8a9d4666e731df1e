package fairness

import (
	"iter"
	"slices"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
)

// Measures are all that follows from the known results of one board's contracts.
// Under rules without a contract they have no classes.
type Measures struct {
	Board *game.Board
	// Opening is the value of the whole game to the first seat.
	Opening Value
	// Basis is the join of the results that are known.
	Basis basis.Basis
	// Part, if not nil, is the range of stones that was measured, on a board that is too large to measure whole.
	Part *contracts.Range

	book *contracts.Book
	// These have an element for each row of the book.
	standings  []standing
	extensions []extensions
	bases      []basis.Basis
}

// A standing is what depends on more than the next contracts.
type standing struct {
	frontier Frontier
	strict   Answer
	nextSeat Value
}

// HasClasses reports whether any contracts were measured.
func (m *Measures) HasClasses() bool { return m.book != nil }

// Classes yields the classes in a range, by number of stones and then in dictionary order.
func (m *Measures) Classes(r contracts.Range) iter.Seq[*Class] {
	return func(yield func(*Class) bool) {
		for i := range m.standings {
			if within(r, m.book.Rows()[i].Stones()) && !yield(m.class(i)) {
				return
			}
		}
	}
}

func (m *Measures) class(i int) *Class {
	s := m.standings[i]
	c := &Class{
		Row: m.book.Rows()[i], Frontier: s.frontier, Strict: s.strict, NextSeat: s.nextSeat,
		extensions: m.extensions[i],
	}
	c.Basis = m.bases[i]
	return c
}

// Find returns a contract with its measures, in the cells in which it is given, or nil if it was not measured.
func (m *Measures) Find(stones game.Set) *Class {
	i := m.index(stones)
	if i < 0 {
		return nil
	}
	c := m.class(i).turnedTo(stones)
	return &c
}

func (m *Measures) index(stones game.Set) int {
	if m.book == nil {
		return -1
	}
	return m.book.Index(stones)
}

// An Option is a move of the contract phase.
type Option struct {
	// Move is the pass, which takes Black, or a stone.
	Move game.Move
	// Value is the result for the seat that makes the move.
	Value Value
	// Basis is that of the value.
	Basis basis.Basis
}

// Options returns the pass and then each stone that may follow a contract, or nil if
// it was not measured. Those of the empty contract are the game's first moves.
func (m *Measures) Options(stones game.Set) []Option {
	i := m.index(stones)
	if i < 0 {
		return nil
	}
	row := &m.book.Rows()[i]
	options := []Option{{Move: game.Pass, Value: forBlack(row.Winner).Result(), Basis: row.Basis}}
	for c, next := range m.book.Neighbours(stones, m.Board.ContractMoves(stones)) {
		o := Option{Move: game.Place(c)}
		if next >= 0 {
			o.Value = m.standings[next].nextSeat.ForOpponent()
			if o.Value != Unknown {
				o.Basis = basis.Proved.Inherit(m.bases[next])
			}
		}
		options = append(options, o)
	}
	return options
}

// measure works out everything that follows from a book's winners.
func measure(book *contracts.Book) *Measures {
	rows := book.Rows()
	m := &Measures{Board: book.Board(), book: book, Basis: basis.Proved}
	m.extensions, m.bases = make([]extensions, len(rows)), make([]basis.Basis, len(rows))
	winners, provedHere := make([]game.Outcome, len(rows)), make([]game.Outcome, len(rows))
	for i := range rows {
		winners[i], m.bases[i] = rows[i].Winner, rows[i].Basis
		m.Basis = m.Basis.Inherit(rows[i].Basis)
		if rows[i].Basis == basis.Proved {
			provedHere[i] = rows[i].Winner
		}
	}
	free := make([]game.Set, len(rows))
	for i := range rows {
		free[i] = m.Board.ContractMoves(rows[i].Stones())
		m.extend(i, free[i])
	}
	m.standings = standings(book, winners, free)
	if m.Basis.IsImported() {
		// A standing rests on imported winners exactly if it comes out otherwise without them.
		for i, without := range standings(book, provedHere, free) {
			m.bases[i] = m.bases[i].ImportedIf(without != m.standings[i])
		}
	}
	if empty := book.Index(game.Set{}); empty >= 0 {
		m.Opening = m.standings[empty].nextSeat
	}
	return m
}

// extend sorts the free cells of a row by the winner after a stone there.
func (m *Measures) extend(i int, free game.Set) {
	rows := m.book.Rows()
	for c, next := range m.book.Neighbours(rows[i].Stones(), free) {
		winner := game.Unknown
		if next >= 0 {
			winner = rows[next].Winner
			m.bases[i] = m.bases[i].Inherit(rows[next].Basis)
		}
		m.extensions[i][winner] = m.extensions[i][winner].With(c)
	}
}

// standings returns the standing of each row of a book, given the rows' winners and free cells.
func standings(book *contracts.Book, winners []game.Outcome, free []game.Set) []standing {
	rows := book.Rows()
	all := make([]standing, len(rows))

	// The rows are ordered by stones, so a contract's subsets come before it, and its supersets after it.
	black := newSweep(book, winners, game.BlackWins)
	for i := range rows {
		next, anywhere := black.visit(i, rows[i].Stones())
		if winners[i] == game.BlackWins {
			all[i].frontier, all[i].strict = placeOn(MinimalBlack, next), -anywhere
		}
	}
	white := newSweep(book, winners, game.WhiteWins)
	for i := range slices.Backward(all) {
		next, anywhere := white.visit(i, free[i])
		if winners[i] == game.WhiteWins {
			all[i].frontier, all[i].strict = placeOn(MaximalWhite, next), -anywhere
		}
	}

	search := minimaxOver(book, winners, free)
	for i := range all {
		all[i].nextSeat = search.Score(i).Result()
		if winners[i] == game.Draw {
			all[i].frontier = Inside
		}
	}
	return all
}

// minimaxOver plays the contract phase out over the rows of a book. The number -1 stands for the contracts outside it.
func minimaxOver(book *contracts.Book, winners []game.Outcome, free []game.Set) *contracts.Minimax[int] {
	return &contracts.Minimax[int]{
		Pass: func(i int) contracts.Score {
			if i < 0 {
				return contracts.UnknownScore()
			}
			return forBlack(winners[i])
		},
		Stones: func(i int) iter.Seq2[game.Cell, int] {
			if i < 0 {
				return func(func(game.Cell, int) bool) {}
			}
			return book.Neighbours(book.Rows()[i].Stones(), free[i])
		},
	}
}

// placeOn puts a win on the frontier, unless the same colour wins a contract one stone nearer to it.
func placeOn(f Frontier, winsNext Answer) Frontier {
	switch winsNext {
	case Yes:
		return Inside
	case No:
		return f
	}
	return Undecided
}

// A sweep looks from each contract for one colour's wins, either among its subsets or among its supersets.
type sweep struct {
	book     *contracts.Book
	winners  []game.Outcome
	wanted   game.Outcome
	anywhere []Answer // for each row that was visited
}

func newSweep(book *contracts.Book, winners []game.Outcome, wanted game.Outcome) sweep {
	return sweep{book: book, winners: winners, wanted: wanted, anywhere: make([]Answer, len(winners))}
}

// visit says whether the colour wins a contract that differs from row i in one of
// the cells, and whether it wins any in that direction. Those rows must have been visited.
func (s sweep) visit(i int, cells game.Set) (next, anywhere Answer) {
	next, anywhere = No, No
	for _, other := range s.book.Neighbours(s.book.Rows()[i].Stones(), cells) {
		switch {
		case other < 0:
			next = max(next, Maybe)
			continue
		case s.winners[other] == s.wanted:
			s.anywhere[i] = Yes
			return Yes, Yes
		case s.winners[other] == game.Unknown:
			next = Maybe
		}
		anywhere = max(anywhere, s.anywhere[other])
	}
	s.anywhere[i] = max(anywhere, next)
	return next, s.anywhere[i]
}
