package atlas

import (
	"cmp"
	"context"
	"math"

	"unlur/experiments/analysis"
	"unlur/solver/estimate"
)

// deeperFactor multiplies the search of a row, for a second opinion.
const deeperFactor = 10

// A Confirmation holds a row against evidence that had no part in it.
type Confirmation struct {
	// Games are fresh games of the engine against itself.
	Games estimate.Estimate
	// Deeper is Black's chance by ten times the row's search.
	Deeper float64
	// Other is Black's chance by the row's search with another network, or NaN without one.
	Other float64
}

// Confirm plays the engine's games on a row's contract, and searches it again. The other network may be nil.
func Confirm(
	ctx context.Context, analyst *analysis.Analyst, r Row, engine estimate.Config, other *estimate.Model,
) (c Confirmation, err error) {
	c.Other = math.NaN()
	c.Games, err = analyst.Measure(ctx, r.Position, engine)
	if err != nil {
		return c, err
	}
	r.Playouts = cmp.Or(r.Playouts, DefaultPlayouts) // a table need not say
	search := func(m *estimate.Model, playouts int) (float64, error) {
		engine.Model, engine.Playouts = m, min(playouts, estimate.MaxPlayouts)
		a, err := analyst.Search(ctx, r.Position, engine)
		return 1 - a.WinRate, err
	}
	c.Deeper, err = search(engine.Model, deeperFactor*r.Playouts)
	if other != nil && err == nil {
		c.Other, err = search(other, r.Playouts)
	}
	return c, err
}
