package atlas

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/internal/placement"
)

// admits returns a test of whether a class is of the race's kind.
func (r Race) admits() (func(contracts.Class) bool, error) {
	if r.Kind == "" {
		return func(contracts.Class) bool { return true }, nil
	}
	kind, err := placement.ParseKind(r.Kind)
	return func(c contracts.Class) bool { return placement.KindOf(c.Position.Board, c.Stones()) == kind }, err
}

// enter returns at most n entrants. It goes by their ratings alone, so that no earlier games have a part in it.
func (r Race) enter(ctx context.Context, atlas []Row, n int) (entrants []Entrant, err error) {
	admits, _ := r.admits() // Check has seen any error.
	rows := slices.DeleteFunc(slices.Clone(atlas), func(row Row) bool { return !admits(row.Class) })
	if r.Kind != "" && len(atlas) > 0 {
		if rows, err = r.drawMore(ctx, atlas[0].Position.Board, rows, n); err != nil {
			return nil, err
		}
	}
	rows = slices.DeleteFunc(rows, func(row Row) bool { return row.Basis.IsExact() })
	// Many rows share a rating, and the first in an atlas share their stones too.
	rand.New(rand.NewPCG(r.Panel.Engine.Seed, 0)).Shuffle(len(rows), reflect.Swapper(rows))
	predictions := predictor{}
	for i := range rows {
		rows[i].BlackWins = predictions.of(&rows[i]).Score
	}
	for _, row := range Nearest(rows, r.Target, n) {
		entrants = append(entrants, Entrant{Class: row.Class, Rating: row.Rating})
	}
	return entrants, nil
}

// drawMore adds random classes of the race's kind, until n rows are predicted close to the target, or it gives up.
func (r Race) drawMore(ctx context.Context, b *game.Board, rows []Row, n int) ([]Row, error) {
	const closeBy, mostBatches = 0.06, 60
	kind, _ := placement.ParseKind(r.Kind) // Check has seen any error.
	rater := Config{Engine: r.Panel.Engine}
	rater.Engine.Playouts = 0
	rng, predictions := rand.New(rand.NewPCG(rater.Engine.Seed, uint64(kind))), predictor{}
	seen, near, added := map[game.Set]bool{}, 0, rows
	for range mostBatches {
		for _, row := range added {
			if seen[row.Stones()] = true; math.Abs(predictions.of(&row).Score-r.Target) <= closeBy {
				near++
			}
		}
		if near >= n {
			break
		}
		var blank []Row
		for range n {
			class, err := contracts.ClassOf(b, placement.Draw(b, kind, rng))
			if err == nil && !seen[class.Stones()] && placement.KindOf(b, class.Stones()) == kind {
				seen[class.Stones()], blank = true, append(blank, Row{Class: class, Sampled: true})
			}
		}
		var err error
		if added, err = rater.rateAll(ctx, blank); cmp.Or(err, ctx.Err()) != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		rows = append(rows, added...)
	}
	return rows, nil
}
