package paper

import (
	"fmt"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"unlur/experiments/contracts"
	"unlur/experiments/fairness"
	"unlur/experiments/internal/groups"
	"unlur/game"
	"unlur/game/basis"
)

// A point is an exact share at some x.
type point struct {
	x     float64
	share fairness.Rate
}

// split parts the shares into runs of known ones, and the ranges of the rest.
func split(points []point) (runs []plotter.XYs, open ranges) {
	runs = make([]plotter.XYs, 1)
	for _, at := range points {
		if last := len(runs) - 1; at.share.Unknown == 0 {
			runs[last] = append(runs[last], plotter.XY{X: at.x, Y: 100 * at.share.Low()})
		} else {
			runs = append(runs, nil)
			open.add(at.x, at.share.Low(), at.share.Low(), at.share.High())
		}
	}
	return runs, open
}

// series draws some shares, and reports whether any is only known to lie in a range.
func (ps *plots) series(p *plot.Plot, series int, label string, points []point) (bounded bool) {
	runs, open := split(points)
	ps.runs(p, series, label, runs)
	ps.bars(p, series, open)
	return len(open.XYs) > 0
}

// shareFigure returns the figure for a plot of shares, which has bars if they are bounded.
func shareFigure(file, caption string, bounded bool, sources basis.Basis) Figure {
	f := Figure{Name: file, Caption: caption, Basis: basis.Proved.Inherit(sources)}
	if bounded {
		f.Caption += " A bar is the range that the unknown contracts leave open."
		f.Basis = f.Basis.Join(basis.Bounded)
	}
	return f
}

// basisOf returns the join of the results that the boards have.
func basisOf(boards []*fairness.Measures) basis.Basis {
	return basis.Proved.Inherit(basis.JoinAll(boards, func(m *fairness.Measures) basis.Basis { return m.Basis }))
}

func (ps *plots) share(file, caption string, boards []*fairness.Measures) Figure {
	p := newPlot("Stones in the contract", "Won by Black, %")
	bounded, most := false, 1
	byStones := make([][]groups.Group, len(boards))
	for i, m := range boards {
		byStones[i] = groups.ByStones(m, contracts.All())
		fullest := byStones[i][len(byStones[i])-1].Stones
		most = max(most, min(groups.Contested(m).Max+2, fullest))
	}
	for i, m := range boards {
		var points []point
		for _, g := range byStones[i] {
			if g.Stones <= most {
				points = append(points, point{float64(g.Stones), g.Black()})
			}
		}
		hasBars := ps.series(p, i, capital(name(m.Board)), points)
		bounded = bounded || hasBars
	}
	percentAxis(&p.Y)
	p.X.Max, p.X.Tick.Marker = float64(most), ticks(0, most, 1)
	return ps.render(p, shareFigure(file, caption, bounded, basisOf(boards)))
}

// grouped plots Black's share against a measure, for the fairest number of stones and the next.
func (ps *plots) grouped(m *fairness.Measures, file, axis string, measure func(*game.Board, game.Set) float64) Figure {
	p := newPlot(axis, "Won by Black, %")
	bounded, fairest := false, groups.Fairest(m).Stones
	toQuarter := func(s game.Set) float64 { return math.Round(4*measure(m.Board, s)) / 4 }
	for i, n := range []int{fairest, fairest + 1} {
		var points []point
		for _, g := range groups.By(m, contracts.Range{Min: n, Max: n}, toQuarter) {
			points = append(points, point{g.Key, g.Black()})
		}
		if points != nil {
			hasBars := ps.series(p, i, stones(n), points)
			bounded = bounded || hasBars
		}
	}
	percentAxis(&p.Y)
	caption := fmt.Sprintf("Black's share by %s, to the nearest quarter.", file)
	return ps.render(p, shareFigure(file+"-"+slug(m.Board), caption, bounded, m.Basis))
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

// cost plots how hard the contracts are to win, and reports whether that is known of any.
func (ps *plots) cost(boards []*fairness.Measures) (Figure, bool) {
	p := newPlot("Stones in the contract", "Median lemmas in a proof")
	f := Figure{Name: "cost", Caption: "How hard a contract is to win, with each solved alone.", Basis: basisOf(boards)}
	drawn := false
	for i, m := range boards {
		runs, complete := medianLemmas(m)
		if !complete {
			f.Basis = f.Basis.Join(basis.Bounded)
		}
		if len(runs) > 0 {
			ps.runs(p, i, capital(name(m.Board)), runs)
			drawn = true
		}
	}
	if !drawn {
		return f, false
	}
	if !f.Basis.IsExact() {
		f.Caption += " A number of stones is left out if its contracts without a certificate could move the median."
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
	return ps.render(p, f), true
}
