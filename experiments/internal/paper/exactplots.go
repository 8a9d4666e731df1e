package paper

import (
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/placement"
)

// A point is an exact share at some x.
type point struct {
	x     float64
	share fairness.Rate
}

// split divides the shares into runs of known ones, and the ranges of the rest.
func split(points []point) (runs []plotter.XYs, open ranges) {
	runs = make([]plotter.XYs, 1)
	for _, at := range points {
		if last := len(runs) - 1; at.share.Unknown == 0 {
			runs[last] = append(runs[last], plotter.XY{X: at.x, Y: 100 * at.share.Low()})
		} else {
			runs = append(runs, nil)
			open.add(at.x, interval{at.share.Low(), at.share.Low(), at.share.High()})
		}
	}
	return runs, open
}

// series draws some shares. It returns Bounded if any is only known to lie in a range, and otherwise Proved.
func (ps *plots) series(p *plot.Plot, series int, label string, points []point) basis.Basis {
	runs, open := split(points)
	ps.runs(p, series, label, runs)
	ps.bars(p, series, open)
	if len(open.XYs) > 0 {
		return basis.Bounded
	}
	return basis.Proved
}

// share plots Black's share by the number of stones, with a series for each board.
func (ps *plots) share(file string, boards []*board) Figure {
	p := newPlot("Stones in the contract", "Won by Black, %")
	f, most := Figure{Name: file, Basis: basisOf(boards)}, 1
	for _, b := range boards {
		most = max(most, b.lastShown())
	}
	for i, b := range boards {
		var points []point
		for _, g := range groups.ByStones(b.measures, contracts.Range{Max: most}) {
			points = append(points, point{float64(g.Stones), g.Black()})
		}
		f.Basis = f.Basis.Join(ps.series(p, i, capital(name(b.Board)), points))
	}
	percentAxis(&p.Y)
	p.X.Max, p.X.Tick.Marker = float64(most), ticks(0, most, 1)
	return ps.render(p, f)
}

func (ps *plots) byDistance(b *board) Figure {
	return ps.grouped(b, "distance", "Mean distance from the centre", placement.Distance)
}

func (ps *plots) bySpread(b *board) Figure {
	return ps.grouped(b, "spread", "Mean distance between two stones", placement.Spread)
}

// grouped plots Black's share against a measure, for the fairest number of stones and the next.
func (ps *plots) grouped(b *board, file, axis string, measure func(*game.Board, game.Set) float64) Figure {
	p, f, fairest := newPlot(axis, "Won by Black, %"), b.figure(file), groups.Fairest(b.measures).Stones
	toQuarter := groups.Rounded(b.Board, measure, 0.25)
	for i, n := range []int{fairest, fairest + 1} {
		var points []point
		for _, g := range groups.By(b.measures, contracts.Range{Min: n, Max: n}, toQuarter) {
			points = append(points, point{g.Key, g.Black()})
		}
		if points != nil {
			f.Basis = f.Basis.Join(ps.series(p, i, plural(n, "stone"), points))
		}
	}
	percentAxis(&p.Y)
	return ps.render(p, f)
}

// medianLemmas returns the median lemmas by stones, in runs that break where the median is not known.
func medianLemmas(m *fairness.Measures) (runs []plotter.XYs, complete bool) {
	complete = true
	inRun := false
	for _, g := range groups.ByStones(m, contracts.All()) {
		low, high := g.MedianLemmas()
		if low != high {
			complete, inRun = false, false
			continue
		}
		if !inRun {
			runs, inRun = append(runs, nil), true
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], plotter.XY{X: float64(g.Stones), Y: low})
	}
	return runs, complete
}

// cost plots how hard the contracts are to win. It returns nil if that is known of none.
func (ps *plots) cost(boards []*board) *Figure {
	p := newPlot("Stones in the contract", "Median lemmas in a proof")
	f := Figure{Name: "cost", Basis: basisOf(boards)}
	drawn := false
	for i, b := range boards {
		runs, complete := medianLemmas(b.measures)
		if !complete {
			f.Basis = f.Basis.Join(basis.Bounded)
		}
		if len(runs) > 0 {
			ps.runs(p, i, capital(name(b.Board)), runs)
			drawn = true
		}
	}
	if !drawn {
		return nil
	}
	decades := plot.ConstantTicks{{Value: 1, Label: "1"}}
	top := 1
	for top < 10 || float64(top) < p.Y.Max {
		top *= 10
		decades = append(decades, plot.Tick{Value: float64(top), Label: strconv.Itoa(top)})
	}
	p.Y.Min, p.Y.Max, p.Y.Scale, p.Y.Tick.Marker = 1, float64(top), plot.LogScale{}, spaced(decades)
	most := int(p.X.Max)
	p.X.Min, p.X.Tick.Marker = 0, ticks(0, most, 1+most/15)
	return new(ps.render(p, f))
}
