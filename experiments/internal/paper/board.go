package paper

import (
	"slices"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/experiments/internal/sheets"
	"unlur/game"
	"unlur/game/basis"
)

// A board is the exact results of one size and rule set.
type board struct {
	Board *game.Board
	Side  int
	Basis basis.Basis
	// Part is the range of stones that was measured, or nil if all were.
	Part *contracts.Range
	// Opening is the value of the whole game to the first seat: "win", "draw", "loss" or "unknown".
	Opening string
	// BlackFrom is the fewest stones of a known Black win, and WhiteTo the most of a known White win, or -1.
	BlackFrom, WhiteTo int
	census

	measures *fairness.Measures
}

func newBoard(m *fairness.Measures) *board {
	b := &board{Board: m.Board, Basis: m.Basis, Part: m.Part, Opening: m.Opening.String(), measures: m}
	b.Side, _ = m.Board.Dimensions()
	b.BlackFrom, b.WhiteTo = groups.Extremes(m)
	b.census = takeCensus(m, contracts.All())
	return b
}

// IsWhole reports whether the board has the standard rules, and is so small that all its contracts are measured.
func (b *board) IsWhole() bool { return b.Board.Rules() == game.Standard && b.Side <= 4 }

// IsKnown reports whether the board is of side 3 or more, and some contract's winner is known.
func (b *board) IsKnown() bool { return b.Side >= 3 && b.KnownClasses() > 0 }

// A census counts the classes in a range of stones.
type census struct {
	fairness.Tally
	// Fewest and Most are numbers of stones. HasEveryLength is set if no contract has fewer or more.
	Fewest, Most   int
	HasEveryLength bool
	// Certified counts the classes whose own certificate was checked here.
	WonByWhite, WonByBlack, Certified int
	// Seat counts the positions of the contract phase by their value to the seat to move.
	Seat struct{ Wins, Draws, Losses, Unknown int }
	// Hardest is the contract with the largest certificate, which has MostLemmas.
	Hardest    game.Set
	MostLemmas int
}

func takeCensus(m *fairness.Measures, r contracts.Range) census {
	s := census{Fewest: game.CellLimit}
	winners, values, extensible := map[game.Outcome]int{}, map[fairness.Value]int{}, false
	for c := range m.Classes(r) { // in order of their stones
		s.Add(c)
		winners[c.Winner]++
		values[c.NextSeat]++
		n := c.Stones().Len()
		extensible = extensible && n == s.Most || !c.Free().IsEmpty()
		s.Fewest, s.Most = min(s.Fewest, n), n
		if c.Lemmas > 0 && !c.Basis.IsImported() {
			s.Certified++
		}
		if int(c.Lemmas) > s.MostLemmas {
			s.Hardest, s.MostLemmas = c.Stones(), int(c.Lemmas)
		}
	}
	s.HasEveryLength = s.Fewest == 0 && !extensible
	s.WonByWhite, s.WonByBlack = winners[game.WhiteWins], winners[game.BlackWins]
	s.Seat.Wins, s.Seat.Draws = values[fairness.Win], values[fairness.Draw]
	s.Seat.Losses, s.Seat.Unknown = values[fairness.Loss], values[fairness.Unknown]
	return s
}

// KnownClasses counts those whose winner is known.
func (s census) KnownClasses() int { return s.Classes - s.UnknownClasses }

// Drawn counts those that neither colour wins.
func (s census) Drawn() int { return s.KnownClasses() - s.WonByWhite - s.WonByBlack }

// MinimalBlack counts Black's wins on the frontier.
func (s census) MinimalBlack() int { return s.Frontier[fairness.MinimalBlack] }

// MaximalWhite counts White's wins on the frontier.
func (s census) MaximalWhite() int { return s.Frontier[fairness.MaximalWhite] }

// Undecided counts the classes that may or may not be on the frontier.
func (s census) Undecided() int { return s.Frontier[fairness.Undecided] }

// ProofSize is the median number of lemmas in a certificate, or -1 if that is not known.
func (s census) ProofSize() int {
	if low, high := s.MedianLemmas(); low == high {
		return int(low)
	}
	return -1
}

// lastShown is the most stones that tables and plots show on their own: a little past the contested ones.
func (b *board) lastShown() int { return min(groups.Contested(b.measures).Max+2, b.Most) }

// ByStones returns a census for each number of stones. The last takes in all that follow the contested ones.
func (b *board) ByStones() (all []census) {
	last := b.lastShown()
	for n := range last {
		all = append(all, takeCensus(b.measures, contracts.Range{Min: n, Max: n}))
	}
	return append(all, takeCensus(b.measures, contracts.Range{Min: last, Max: b.Most}))
}

// KnownByStones returns a census for each number of stones that has a known class.
func (b *board) KnownByStones() (known []census) {
	for n := b.Fewest; n <= b.Most; n++ {
		if s := takeCensus(b.measures, contracts.Range{Min: n, Max: n}); s.KnownClasses() > 0 {
			known = append(known, s)
		}
	}
	return known
}

// shares is how Black's share grows with the stones.
type shares struct {
	// White wins every contract up to WhiteUpTo stones, and Black from BlackFrom. Either may be -1, for none.
	WhiteUpTo, BlackFrom int
	Between              []groups.Group
}

// Shares returns them, with at most limit numbers of stones between the two ends.
func (b *board) Shares(limit int) shares {
	s, rest := shares{WhiteUpTo: -1, BlackFrom: -1}, groups.ByStones(b.measures, contracts.All())
	for len(rest) > 0 && rest[0].AllWonBy(game.WhiteWins) {
		s.WhiteUpTo, rest = rest[0].Stones, rest[1:]
	}
	for last := len(rest) - 1; last >= 0 && rest[last].AllWonBy(game.BlackWins); last-- {
		s.BlackFrom, rest = rest[last].Stones, rest[:last]
	}
	s.Between = rest[:min(limit, len(rest))]
	return s
}

// firstMoves are the moves on the empty board.
type firstMoves struct {
	All int
	// Best names those that have the value of the game, and Unknown those whose value is unknown.
	Best, Unknown []string
	// Pass is the value of the pass.
	Pass fairness.Value
}

// FirstMoves returns them.
func (b *board) FirstMoves() firstMoves {
	options := b.measures.Options(game.Set{})
	moves := firstMoves{
		All:     len(options),
		Best:    sheets.MovesWorth(b.Board, options, b.measures.Opening),
		Unknown: sheets.MovesWorth(b.Board, options, fairness.Unknown),
	}
	for _, o := range options {
		if o.Move == game.Pass {
			moves.Pass = o.Value
		}
	}
	return moves
}

// A strategy is how the first seat wins after a first stone.
type strategy struct {
	First string
	// Replies has one second stone of each class.
	Replies []reply
	// EndsAtOnce is set if each reply has an answer that makes a maximal White win.
	EndsAtOnce bool
}

// Strategy returns that of the winning first stone nearest to the centre, or nil if there is none.
func (b *board) Strategy() *strategy {
	m := b.measures
	winning := b.winningStones(game.Set{})
	if winning == nil {
		return nil
	}
	fromCentre := func(c game.Cell) int { return b.Board.Distance(c, b.Board.Centre()) }
	first := slices.MinFunc(winning, func(c, d game.Cell) int { return fromCentre(c) - fromCentre(d) })
	s, seen := &strategy{First: b.Board.Name(first), EndsAtOnce: true}, map[game.Position]bool{}
	for second := range b.Board.ContractMoves(game.SetOf(first)).All() {
		contract := game.SetOf(first, second)
		if class, _ := m.Find(contract).Position.Canonical(); !seen[class] {
			seen[class], s.Replies = true, append(s.Replies, b.reply(first, second))
			s.EndsAtOnce = s.EndsAtOnce && slices.ContainsFunc(b.winningStones(contract), func(third game.Cell) bool {
				return m.Find(contract.With(third)).Frontier == fairness.MaximalWhite
			})
		}
	}
	if s.Replies == nil {
		return nil
	}
	return s
}

// winningStones returns the stones by which the seat to move wins the contract phase.
func (b *board) winningStones(contract game.Set) (cells []game.Cell) {
	for _, o := range b.measures.Options(contract) {
		if o.Move != game.Pass && o.Value == fairness.Win {
			cells = append(cells, o.Move.Cell())
		}
	}
	return cells
}
