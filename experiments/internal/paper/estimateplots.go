package paper

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"unlur/experiments/atlas"
	"unlur/experiments/internal/recorded"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

// estimates draws hollow marks with dashed intervals. An empty label is left out of the legend.
func (ps *plots) estimates(p *plot.Plot, series int, label string, r ranges) {
	marks, err := plotter.NewScatter(r)
	if ps.failed(err) {
		return
	}
	marks.GlyphStyle = draw.GlyphStyle{Color: ink(series), Radius: 3.2, Shape: [...]draw.GlyphDrawer{draw.RingGlyph{}, draw.SquareGlyph{}}[series%2]}
	ps.bars(p, series, r, 2, 2)
	p.Add(marks)
	if label != "" {
		p.Legend.Add(label, marks)
	}
}

// fairBand shades the chances that count as fair, across the whole axis.
func (ps *plots) fairBand(p *plot.Plot) {
	low, high := 100*atlas.FairLow, 100*atlas.FairHigh
	band, err := plotter.NewPolygon(plotter.XYs{{X: p.X.Min, Y: low}, {X: p.X.Max, Y: low}, {X: p.X.Max, Y: high}, {X: p.X.Min, Y: high}})
	if !ps.failed(err) {
		band.Color, band.Width = color.NRGBA{A: 0x18}, 0
		p.Add(band)
	}
}

func (s survey) withStones(n int) (rows []atlas.Row) {
	for _, r := range s.rows {
		if r.Stones().Len() == n {
			rows = append(rows, r)
		}
	}
	return rows
}

// chances plots Black's mean chance by the number of stones, and the range of the middle four fifths of the contracts.
func (ps *plots) chances(surveys []survey) Figure {
	p, most := newPlot("Stones in the contract", "Black's chance, %"), 0
	series := make([]ranges, len(surveys))
	for i, s := range surveys {
		aside := 0.24 * (float64(i) - float64(len(surveys)-1)/2)
		for _, g := range atlas.ByStones(s.rows) {
			rows := s.withStones(g.Stones)
			slices.SortFunc(rows, func(a, b atlas.Row) int { return cmp.Compare(a.BlackWins, b.BlackWins) })
			var chances, weights []float64
			for _, r := range rows {
				chances, weights = append(chances, r.BlackWins), append(weights, float64(r.Orbit))
			}
			series[i].add(float64(g.Stones)+aside, g.Mean, stat.Quantile(0.1, stat.Empirical, chances, weights), stat.Quantile(0.9, stat.Empirical, chances, weights))
			most = max(most, g.Stones)
		}
	}
	percentAxis(&p.Y)
	p.X.Min, p.X.Max, p.X.Tick.Marker, p.Legend.XOffs = -0.4, float64(most)+0.4, ticks(0, most, 1), 185
	ps.fairBand(p)
	for i, s := range surveys {
		ps.estimates(p, i, capital(name(s.board)), series[i])
	}
	return ps.render(p, Figure{
		Name: "atlas", Basis: table.Estimated,
		Caption: "Black's mean chance, by the number of stones. A bar holds the middle four fifths of the contracts, and the grey band is what we call fair.",
	})
}

// agreement plots the games on each group of contracts against the atlas's figure for them.
func (ps *plots) agreement(s survey) Figure {
	p := newPlot("Black's chance by the atlas, %", "Won by Black, %")
	byChance := map[float64][]recorded.Contract{}
	for _, c := range slices.Concat(s.fairest, s.unfair) {
		byChance[c.Near] = append(byChance[c.Near], c)
	}
	var points ranges
	for _, near := range slices.Sorted(maps.Keys(byChance)) {
		wins, games := pooled(byChance[near])
		low, high := estimate.Wilson(wins, games)
		points.add(100*near, float64(wins)/float64(games), low, high)
	}
	diagonal := plotter.NewFunction(func(x float64) float64 { return x })
	diagonal.Color = color.Gray{Y: 0x88}
	p.Add(diagonal)
	ps.estimates(p, 0, "", points)
	percentAxis(&p.Y)
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0, 100, ticks(0, 100, 10)
	return ps.render(p, Figure{
		Name: "agreement-" + slug(s.board), Basis: table.Estimated,
		Caption: fmt.Sprintf("Fresh games against the atlas of %s, pooled over the contracts of one rating, with 95%% intervals. On the grey line they would agree.", name(s.board)),
	})
}

func (ps *plots) intervals(list []recorded.Contract) Figure {
	b, p := list[0].Position.Board, newPlot("Place in the atlas, the fairest first", "Won by Black, %")
	var points ranges
	for i, c := range list {
		points.add(float64(i+1), c.BlackWins, c.Low, c.High)
	}
	percentAxis(&p.Y)
	p.X.Min, p.X.Max, p.X.Tick.Marker = 0.5, float64(len(list))+0.5, ticks(1, len(list), 1+len(list)/21)
	ps.fairBand(p)
	ps.estimates(p, 0, "", points)
	caption := fmt.Sprintf("Fresh games on the fairest contracts of %s, with 95%% intervals. The grey band is what we call fair.", name(b))
	return ps.render(p, Figure{Name: "fairest-" + slug(b), Caption: caption, Basis: table.Estimated})
}
