package draw

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gosimple/unidecode"
	"golang.org/x/text/unicode/norm"

	"unlur/internal/table"
)

// pointsPerCell is the natural size of a TikZ picture, unless that would be
// wider than maxPoints, the line width of LaTeX's article class.
const (
	pointsPerCell = 26
	maxPoints     = 340
)

// TikZ returns the figure as a tikzpicture, which needs only \usepackage{tikz}.
// With \usepackage{lmodern} its text takes its exact size.
func (f Figure) TikZ() string {
	f.Title, f.Caption = romanise(f.Title), romanise(f.Caption)
	s := f.layout()
	out := tikzCanvas{unit: min(pointsPerCell, maxPoints/(s.max.X-s.min.X))}
	fmt.Fprintf(&out, "%% %s\n", f.Position)
	fmt.Fprintf(&out, `\begin{tikzpicture}[x=%s, y=-%[1]s, line cap=round, line join=round, inner sep=0pt]`+"\n",
		out.length(1))
	for _, item := range s.items {
		item.drawOn(&out)
	}
	out.WriteString(`\end{tikzpicture}` + "\n")
	return out.String()
}

type tikzCanvas struct {
	strings.Builder
	unit float64
}

func (c *tikzCanvas) length(x float64) string { return decimal(x*c.unit, 100) + "pt" }

func tikzPoint(p Point) string { return "(" + decimal(p.X, 1000) + "," + decimal(p.Y, 1000) + ")" }

func tikzColour(c RGB) string {
	r, g, b := c.channels()
	return fmt.Sprintf("{rgb,255:red,%d;green,%d;blue,%d}", r, g, b)
}

func (c *tikzCanvas) begin(p pen) {
	var options []string
	if p.fill != 0 {
		options = append(options, "fill="+tikzColour(p.fill))
	}
	if p.line != 0 {
		options = append(options, "draw="+tikzColour(p.line), "line width="+c.length(p.width))
	}
	if p.dash[0] != 0 {
		options = append(options, "dash pattern=on "+c.length(p.dash[0])+" off "+c.length(p.dash[1]))
	}
	fmt.Fprintf(c, `\path[%s] `, strings.Join(options, ", "))
}

func (c *tikzCanvas) path(p path) {
	c.begin(p.pen)
	var points []string
	for _, point := range p.points {
		points = append(points, tikzPoint(point))
	}
	if p.closed {
		points = append(points, "cycle")
	}
	c.WriteString(strings.Join(points, " -- ") + ";\n")
}

func (c *tikzCanvas) disc(d disc) {
	c.begin(d.pen)
	fmt.Fprintf(c, "%s circle[radius=%s];\n", tikzPoint(d.centre), c.length(d.radius))
}

func (c *tikzCanvas) text(t text) {
	anchor, font := "base", fmt.Sprintf(`\fontsize{%s}{%[1]s}\sffamily`, c.length(t.size))
	if t.left {
		anchor = "base west"
	}
	if t.bold {
		font += `\bfseries`
	}
	if t.italic {
		font += `\slshape`
	}
	fmt.Fprintf(c, `\node[anchor=%s, text=%s, font=%s] at %s {%s};`+"\n",
		anchor, tikzColour(t.colour), font, tikzPoint(Point{t.at.X, t.baseline()}), escapeTeX(t.content))
}

// mathSigns are those that pdflatex lacks in text mode.
var mathSigns = map[rune]string{
	'~': `$\sim$`, '≈': `$\approx$`, '≤': `$\leq$`, '≥': `$\geq$`, '∞': `$\infty$`, '−': `$-$`,
}

func escapeTeX(s string) string {
	var out strings.Builder
	for _, r := range s {
		out.WriteString(cmp.Or(mathSigns[r], table.EscapeLaTeX(string(r))))
	}
	return out.String()
}

// romanise spells in Latin letters what pdflatex cannot print without further packages, such as a Cyrillic name.
func romanise(s string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(s) {
		letter := string(r)
		if mathSigns[r] == "" && table.EscapeLaTeX(letter) != letter {
			letter = unidecode.Unidecode(letter)
		}
		out.WriteString(letter)
	}
	return out.String()
}
