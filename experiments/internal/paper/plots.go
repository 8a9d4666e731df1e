package paper

import (
	"cmp"
	"image/color"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
	"gonum.org/v1/plot/vg/vgtex"

	"unlur/internal/table"
)

const plotWidth, plotHeight = 310 * vg.Length(1), 190 * vg.Length(1)

// plots draws the charts, and keeps the first error. Proved series are solid, with
// filled marks, and a bar that no line passes where a value is not known. Estimates are hollow and dashed.
type plots struct{ err error }

func ink(series int) color.NRGBA {
	return [...]color.NRGBA{
		{0x00, 0x5f, 0xa3, 0xff}, {0xc8, 0x50, 0x00, 0xff}, {0x00, 0x80, 0x5c, 0xff}, {0x99, 0x44, 0x88, 0xff},
	}[series%4]
}

func mark(series int) draw.GlyphStyle {
	shapes := [...]draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}}
	return draw.GlyphStyle{Color: ink(series), Radius: 2.6, Shape: shapes[series%4]}
}

func newPlot(x, y string) *plot.Plot {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, style := range []*text.Style{
		&p.X.Label.TextStyle, &p.Y.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle,
	} {
		style.Font.Size = 11
	}
	p.X.Label.Padding, p.Y.Label.Padding = 3, 5
	p.Legend.Left, p.Legend.Top, p.Legend.Padding = true, true, 2
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, color.Gray{Y: 0xdd}
	p.Add(grid)
	return p
}

func ticks(from, to, step int) plot.ConstantTicks {
	var all plot.ConstantTicks
	for i := from; i <= to; i += step {
		all = append(all, plot.Tick{Value: float64(i), Label: strconv.Itoa(i)})
	}
	return all
}

func percentAxis(axis *plot.Axis) {
	axis.Min, axis.Max, axis.Tick.Marker = 0, 100, spaced(ticks(0, 100, 25))
}

// spaced keeps the labels of a vertical axis off their ticks.
func spaced(all plot.ConstantTicks) plot.ConstantTicks {
	for i := range all {
		all[i].Label += " "
	}
	return all
}

func (ps *plots) failed(err error) bool {
	ps.err = cmp.Or(ps.err, err)
	return err != nil
}

// render returns the figure with the plot as its picture.
func (ps *plots) render(p *plot.Plot, f Figure) Figure {
	if f.Basis.IsImported() {
		p.Title.Text, p.Title.TextStyle.Font.Size = capital(importedLabel), 10
	}
	// The legend gets a strip of its own above the plot, so that it hides no data and has room in any font.
	const margin, indent = 4, 45
	legend := p.Legend
	p.Legend = plot.NewLegend()
	strip := max(0, legend.Rectangle(draw.Canvas{}).Size().Y) + margin
	write := func(c vg.CanvasWriterTo) string {
		whole := draw.New(c)
		whole.SetColor(color.White)
		whole.Fill(whole.Path())
		legend.Draw(draw.Crop(whole, indent, 0, 0, -margin))
		p.Draw(draw.Crop(whole, margin, -2*margin, margin, -margin-strip))
		var out strings.Builder
		_, err := c.WriteTo(&out)
		ps.failed(err)
		return out.String()
	}
	// Without its XML prologue the picture can also stand in a page.
	_, svg, _ := strings.Cut(write(vgsvg.New(plotWidth, plotHeight+strip)), "<svg")
	svg = strings.ReplaceAll(svg, "font-family:Liberation Serif", "font-family:Liberation Serif,Times New Roman,serif")
	f.SVG, f.TikZ, f.Wide = "<svg"+svg, write(texCanvas{vgtex.New(plotWidth, plotHeight+strip)}), true
	return f
}

// A texCanvas escapes its labels, which Gonum would write into LaTeX as they are.
type texCanvas struct{ *vgtex.Canvas }

func (c texCanvas) FillString(face font.Face, at vg.Point, label string) {
	c.Canvas.FillString(face, at, table.EscapeLaTeX(label))
}

// ranges are values with the least and the most that each may be.
type ranges struct {
	plotter.XYs
	plotter.YErrors
}

// add takes shares, which it turns into per cent.
func (r *ranges) add(x float64, y interval) {
	r.XYs = append(r.XYs, plotter.XY{X: x, Y: 100 * y.Share})
	r.YErrors = append(r.YErrors, struct{ Low, High float64 }{100 * (y.Share - y.Low), 100 * (y.High - y.Share)})
}

func (ps *plots) bars(p *plot.Plot, series int, r ranges, dashes ...vg.Length) {
	if bars, err := plotter.NewYErrorBars(r); len(r.XYs) > 0 && !ps.failed(err) {
		bars.Color, bars.Width, bars.Dashes = ink(series), 1, dashes
		p.Add(bars)
	}
}

// runs draws exact values, and joins those of each run.
func (ps *plots) runs(p *plot.Plot, series int, label string, runs []plotter.XYs) {
	style := &plotter.Line{LineStyle: draw.LineStyle{Color: ink(series), Width: 1.3}}
	p.Legend.Add(label, style, &plotter.Scatter{GlyphStyle: mark(series)})
	for _, run := range runs {
		if line, marks, err := plotter.NewLinePoints(run); len(run) > 0 && !ps.failed(err) {
			line.LineStyle, marks.GlyphStyle = style.LineStyle, mark(series)
			p.Add(line, marks)
		}
	}
}
