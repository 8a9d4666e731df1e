package atlas

import (
	"iter"

	"unlur/game"
	"unlur/internal/phase"
)

// A place is a row of the atlas, or else the contracts that follow that row and have none.
type place struct {
	row    int
	beyond bool
}

// playOut gives each row its advice, by minimax over the contract phase.
//
// As in [estimate.Analyse], the seat that faces a contract beyond the atlas is taken to get an
// even game, or Black's chance before that stone if that is better. It gets at least the latter.
func playOut(rows []Row) {
	places, longest := make(map[game.Position]int, len(rows)), 0
	for i, r := range rows {
		if !r.Sampled {
			places[r.Position], longest = i, max(longest, r.Stones().Len())
		}
	}
	search := phase.Search[place]{
		Pass: func(at place) phase.Value {
			black := rows[at.row].BlackWins
			if at.beyond {
				return phase.Value{Low: black, High: phase.Win, Chance: max(black, 0.5)}
			}
			return phase.Exactly(black)
		},
		Stones: func(at place) iter.Seq2[game.Cell, place] {
			return stonesAfter(rows[at.row].Position, at, places, longest)
		},
	}
	for i := range rows {
		r := &rows[i]
		advice, value := search.Best(place{row: i})
		r.Advice, r.Chance, r.ChanceLow, r.ChanceHigh = advice, value.Chance, value.Low, value.High
		if advice != game.Pass && r.Stones().Len() >= longest {
			r.Advice = game.NoMove
		}
	}
}

// stonesAfter yields each stone that may follow the contract p, with the place that it
// leads to. After the atlas's longest contracts, one stone stands for them all.
func stonesAfter(p game.Position, at place, places map[game.Position]int, longest int) iter.Seq2[game.Cell, place] {
	return func(yield func(game.Cell, place) bool) {
		stones := p.Stones[game.Black]
		free := p.Board.ContractMoves(stones)
		if at.beyond || free.IsEmpty() {
			return
		}
		if stones.Len() >= longest {
			yield(free.First(), place{at.row, true})
			return
		}
		for c := range free.All() {
			next := p
			next.Stones[game.Black] = stones.With(c)
			next, _ = next.Canonical()
			row, known := places[next]
			if !known {
				row = at.row
			}
			if !yield(c, place{row, !known}) {
				return
			}
		}
	}
}
