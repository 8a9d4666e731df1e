package draw

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// pixelsPerCell is the natural size of an SVG picture.
const pixelsPerCell = 48

// SVG returns the figure as one svg element. It serves as a file, and any number
// of them can stand in one HTML page, since it has no ids and no style sheet.
func (f Figure) SVG() string {
	s := f.layout()
	size := s.max.minus(s.min)
	var out svgCanvas
	fmt.Fprintf(&out,
		`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%s" height="%s" viewBox="%s %s %[1]s %[2]s"`,
		px(size.X), px(size.Y), px(s.min.X), px(s.min.Y))
	out.WriteString(` font-family="Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">` + "\n")
	if title := printable(f.Title); title != "" {
		fmt.Fprintf(&out, "<title>%s</title>\n", html.EscapeString(title))
	}
	fmt.Fprintf(&out, "<desc>%s</desc>\n", html.EscapeString(f.Position.String()))
	fmt.Fprintf(&out, `<rect x="%s" y="%s" width="%s" height="%s" fill="%s"/>`+"\n",
		px(s.min.X), px(s.min.Y), px(size.X), px(size.Y), paper)
	for _, item := range s.items {
		item.drawOn(&out)
	}
	out.WriteString("</svg>\n")
	return out.String()
}

type svgCanvas struct{ strings.Builder }

func px(length float64) string { return decimal(length*pixelsPerCell, 10) }

// decimal rounds to a whole number of 1/parts, and never writes "-0".
func decimal(x, parts float64) string {
	return strconv.FormatFloat(math.Round(x*parts)/parts+0, 'f', -1, 64)
}

func (c *svgCanvas) path(p path) {
	element := "polyline"
	if p.closed {
		element = "polygon"
	}
	points := make([]string, len(p.points))
	for i, point := range p.points {
		points[i] = px(point.X) + "," + px(point.Y)
	}
	fmt.Fprintf(c, `<%s points="%s"`, element, strings.Join(points, " "))
	c.finish(p.pen)
}

func (c *svgCanvas) disc(d disc) {
	fmt.Fprintf(c, `<circle cx="%s" cy="%s" r="%s"`, px(d.centre.X), px(d.centre.Y), px(d.radius))
	c.finish(d.pen)
}

func (c *svgCanvas) finish(p pen) {
	if p.fill == 0 {
		c.WriteString(` fill="none"`)
	} else {
		fmt.Fprintf(c, ` fill="%s"`, p.fill)
	}
	if p.line != 0 {
		fmt.Fprintf(c, ` stroke="%s" stroke-width="%s"`, p.line, px(p.width))
	}
	if p.dash[0] != 0 {
		fmt.Fprintf(c, ` stroke-dasharray="%s %s"`, px(p.dash[0]), px(p.dash[1]))
	}
	c.WriteString("/>\n")
}

// text sets the baseline itself, because converters differ over dominant-baseline.
func (c *svgCanvas) text(t text) {
	fmt.Fprintf(c, `<text x="%s" y="%s" font-size="%s" fill="%s"`, px(t.at.X), px(t.baseline()), px(t.size), t.colour)
	if !t.left {
		c.WriteString(` text-anchor="middle"`)
	}
	if t.bold {
		c.WriteString(` font-weight="bold"`)
	}
	if t.italic {
		c.WriteString(` font-style="italic"`)
	}
	fmt.Fprintf(c, ">%s</text>\n", html.EscapeString(t.content))
}
