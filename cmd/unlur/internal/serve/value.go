package serve

import (
	"fmt"
	"math"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/analysis"
	"unlur/game"
)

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

// A share is the estimate of one side's chance. It has an interval only where it comes from games, or from a fit
// to games: the visits of a search are not independent trials, and say nothing of the engine's own error.
type share struct {
	Chance float64 `json:"chance"`
	interval
	// Playouts counts the positions that the network judged, or else the playouts.
	Playouts int `json:"playouts"`
	// Games counts those that the chance was measured by.
	Games int `json:"games,omitempty"`
}

// String never rounds an estimate to a certainty.
func (s share) String() string { return fmt.Sprintf("%.0f%%", min(max(100*s.Chance, 1), 99)) }

// A value is what is known of a move or a position, for the mover. It has an
// estimate only while its result is unknown or safe.
type value struct {
	Move     string `json:"move,omitempty"`
	Result   result `json:"result"`
	Estimate *share `json:"estimate,omitempty"`
	// Line is the play that the estimate expects after the move.
	Line   []string      `json:"line,omitempty"`
	Note   analysis.Note `json:"note,omitempty"`
	Source string        `json:"source,omitempty"`
}

func (l line) value(a analysis.Assessment) value {
	v := value{Result: result(a.Result.String()), Note: a.Note, Source: a.Basis.Source()}
	if a.Safe {
		v.Result = safe
	}
	if a.Move != game.NoMove {
		v.Move = l.board().MoveName(a.Move)
	}
	if e := a.Estimate; e != nil {
		v.Estimate = &share{e.Chance, intervalOf(e.Low, e.High), e.Visits, e.Games}
		if a.Move != game.NoMove {
			v.Line = l.board().MoveNames(e.Line)
		}
	}
	return v
}

func (l line) values(assessments []analysis.Assessment) []value {
	values := make([]value, len(assessments))
	for i, a := range assessments {
		values[i] = l.value(a)
	}
	return values
}
