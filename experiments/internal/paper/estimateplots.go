package paper

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"unlur/experiments/atlas"
	"unlur/experiments/trials"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// estimates draws hollow marks with dashed intervals. An empty label is left out of the legend.
func (ps *plots) estimates(p *plot.Plot, series int, label string, r ranges) {
	marks, err := plotter.NewScatter(r)
	if ps.failed(err) {
		return
	}
	shape := [...]draw.GlyphDrawer{draw.RingGlyph{}, draw.SquareGlyph{}}[series%2]
	marks.GlyphStyle = draw.GlyphStyle{Color: ink(series), Radius: 3.2, Shape: shape}
	ps.bars(p, series, r, 2, 2)
	p.Add(marks)
	if label != "" {
		p.Legend.Add(label, marks)
	}
}

// evenBand shades the scores that are near even, across the whole axis.
func (ps *plots) evenBand(p *plot.Plot) {
	low, high := 100*atlas.EvenLow, 100*atlas.EvenHigh
	corners := plotter.XYs{{X: p.X.Min, Y: low}, {X: p.X.Max, Y: low}, {X: p.X.Max, Y: high}, {X: p.X.Min, Y: high}}
	if band, err := plotter.NewPolygon(corners); !ps.failed(err) {
		band.Color, band.Width = color.NRGBA{A: 0x18}, 0
		p.Add(band)
	}
}

// scores plots Black's score on random contracts by the number of stones.
func (ps *plots) scores(surveys []survey) Figure {
	p, least, most := newPlot("Stones in the contract", "Black's score, %"), math.MaxInt, 0
	series := make([]ranges, len(surveys))
	for i, s := range surveys {
		for _, l := range s.Lengths() {
			series[i].add(float64(l.Stones), l.Score)
			least, most = min(least, l.Stones), max(most, l.Stones)
		}
	}
	percentAxis(&p.Y)
	p.X.Min, p.X.Max, p.X.Tick.Marker = float64(least)-0.4, float64(most)+0.4, ticks(least, most, 1)
	ps.evenBand(p)
	for i, s := range surveys {
		ps.estimates(p, i, capital(name(s.Board)), series[i])
	}
	return ps.render(p, Figure{Name: "atlas", Basis: basis.Estimated})
}

// agreement plots the held-out network's games on each contract against its rating, over the fit and its interval.
func (ps *plots) agreement(s survey) Figure {
	p := newPlot("Black's chance by a search, %", "Black's score, %")
	for i, of := range []func(estimate.Prediction) float64{
		func(p estimate.Prediction) float64 { return p.Score },
		func(p estimate.Prediction) float64 { return p.Low },
		func(p estimate.Prediction) float64 { return p.High },
	} {
		curve := plotter.NewFunction(func(rating float64) float64 { return 100 * of(s.fit.Predict(rating/100)) })
		curve.Color = color.Gray{Y: 0x66}
		if i > 0 {
			curve.Dashes = []vg.Length{2, 2}
		}
		p.Add(curve)
	}
	var points plotter.XYs
	for _, t := range s.trials {
		if t.Set == trials.NearEven || t.Set == trials.Wide {
			points = append(points, plotter.XY{X: 100 * t.Rating, Y: 100 * t.HeldOut.Total().Score()})
		}
	}
	if marks, err := plotter.NewScatter(points); !ps.failed(err) {
		marks.GlyphStyle = draw.GlyphStyle{Color: ink(0), Radius: 2, Shape: draw.RingGlyph{}}
		p.Add(marks)
	}
	percentAxis(&p.Y)
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0, 100, ticks(0, 100, 10)
	return ps.render(p, Figure{Name: "agreement-" + slug(s.Board), Basis: basis.Estimated})
}
