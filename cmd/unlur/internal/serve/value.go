package serve

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"unlur/cmd/unlur/internal/cli"
	"unlur/internal/phase"
	"unlur/solver/estimate"
)

// resultOf returns what is proved of a value.
func resultOf(v phase.Value) result {
	switch {
	case !v.Proved():
		return unknown
	case v.Low == phase.Win:
		return win
	case v.Low == phase.Loss:
		return loss
	}
	return tie
}

const imported = cli.Imported

// A result is what is proved of a move, for the seat that makes it.
type result string

const (
	win     result = "win"
	tie     result = "draw"
	loss    result = "loss"
	unknown result = "unknown"
	// safe is a contract stone after which a pass loses. Who wins if the contract goes on is not proved.
	safe result = "safe"
)

// An interval is a 95% interval, or else absent.
type interval struct {
	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high,omitempty"`
}

// intervalOf takes NaN for no interval.
func intervalOf(low, high float64) interval {
	if math.IsNaN(low) {
		return interval{}
	}
	return interval{&low, &high}
}

// A share is the engine's estimate of one side's chance. It has an interval only where the engine was fitted
// to games: the visits of a search are not independent trials, and say nothing of the engine's own error.
type share struct {
	Chance float64 `json:"chance"`
	interval
	// Playouts counts the positions that the network judged, or else the playouts.
	Playouts int `json:"playouts"`
}

func shareOf(e estimate.Option) share { return share{e.Chance, intervalOf(e.Low, e.High), e.Visits} }

func (s share) forOpponent() share {
	s.Chance = 1 - s.Chance
	if s.Low != nil {
		s.interval = intervalOf(1-*s.High, 1-*s.Low)
	}
	return s
}

// String never rounds an estimate to a certainty.
func (s share) String() string { return fmt.Sprintf("%.0f%%", min(max(100*s.Chance, 1), 99)) }

// beyondSearch is the note of a contract stone that the engine has looked at, and has no figure for.
const beyondSearch = "no figure, since the contract goes on beyond the search"

// A value is what is known of a move or a position, for the mover. It has an
// estimate only while its result is unknown or safe.
type value struct {
	Move     string `json:"move,omitempty"`
	Result   result `json:"result"`
	Estimate *share `json:"estimate,omitempty"`
	// Line is the play that the estimate expects after the move.
	Line   []string `json:"line,omitempty"`
	Note   string   `json:"note,omitempty"`
	Source string   `json:"source,omitempty"`
	// rank orders moves of one result.
	rank int
}

func (v value) forOpponent() value {
	switch {
	case v.Result == win:
		v.Result = loss
	case v.Result == loss:
		v.Result = win
	case v.Estimate != nil:
		other := v.Estimate.forOpponent()
		v.Estimate = &other
	}
	return v
}

func (v value) promise() float64 {
	if v.Estimate != nil {
		return v.Estimate.Chance
	}
	if v.Note == beyondSearch {
		return 0.5 // as the engine ranks it
	}
	return map[result]float64{win: 2, safe: 0.5, tie: 0.5, loss: -1}[v.Result]
}

func (v value) visits() int {
	if v.Estimate == nil {
		return 0
	}
	return v.Estimate.Playouts
}

// sortBestFirst puts the most searched of equal estimates first, as the engine does.
func sortBestFirst(values []value) {
	slices.SortStableFunc(values, func(a, b value) int {
		return cmp.Or(cmp.Compare(b.promise(), a.promise()), cmp.Compare(b.rank, a.rank), cmp.Compare(b.visits(), a.visits()))
	})
}
