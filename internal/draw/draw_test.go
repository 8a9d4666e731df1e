package draw

import (
	"encoding/xml"
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

var pictures = flag.String("pictures", "", "write the sample figures to this folder")

const awkward = `<b onload="x">&amp; \input{x} 50% $_^~#}` + "\x00\xff"

func samples(t *testing.T) map[string]Figure {
	u, h := gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 7, 5)
	cell := func(b *game.Board, name string) game.Cell { return gametest.Cells(t, b, name).First() }
	scale := Scale{Min: 0, Max: 100, Diverging: true}

	heat := Figure{Position: u.Start(), Title: "Black's chance after one more stone", Caption: awkward}
	heat.Position.Stones = [2]game.Set{gametest.Cells(t, u, "d4,c2"), gametest.Cells(t, u, "e3")}
	for i, c := range heat.Position.Empty().Cells() {
		heat.Annotate(game.SetOf(c), Note{
			Label: fmt.Sprint(3*i, "%"), Status: Estimated, Fill: scale.Fill(float64(3 * i)),
		})
	}
	win := Note{Label: "win", Status: Proved, Fill: Blue}
	heat.Annotate(gametest.Cells(t, u, "d1,d2"), win)
	heat.Annotate(gametest.Cells(t, u, "d3"), Note{Label: "foul", Mark: Cross, Fill: Grey})
	heat.Legend = []Key{{Note: Note{Fill: scale.Fill(50)}, Text: "50%"}, {Note: win, Text: "proved"}}

	links := Figure{Position: h.Start(), Title: awkward, Legend: []Key{{Stroke: Dashed, Text: "one move from safe"}}}
	links.Position.Stones = [2]game.Set{gametest.Cells(t, h, "d2,c4"), gametest.Cells(t, h, "f2,e4")}
	links.Links = []Link{
		{From: cell(h, "d2"), To: cell(h, "c4"), Stroke: Thick},
		{From: cell(h, "d2"), ToSide: true, Side: 0},
		{From: cell(h, "f2"), To: cell(h, "e4"), Stroke: Dotted},
		{From: cell(h, "e4"), ToSide: true, Side: 1, Stroke: Dashed, Label: "1"},
	}
	for m := Dot; m <= Diamond; m++ {
		links.Annotate(game.SetOf(h.At(int(m), 4)), Note{Mark: m})
	}
	links.Annotate(gametest.Cells(t, h, "d2,f2"), Note{Label: "12"})

	names := Figure{Position: u.Start(), Title: "Иван, 李, Ζωή, Þór, Wałęsa, Jose\u0301 «x» 🙂"}
	for r := rune(0xa0); r < 0x500; r++ {
		names.Caption += string(r) + " "
	}
	return map[string]Figure{"heat": heat, "links": links, "names": names}
}

type svgDocument struct {
	Title    string     `xml:"title"`
	Polygons []struct{} `xml:"polygon"`
	Texts    []svgText  `xml:"text"`
}

type svgText struct {
	Weight  string `xml:"font-weight,attr"`
	Style   string `xml:"font-style,attr"`
	Content string `xml:",chardata"`
}

func parse(t *testing.T, f Figure) svgDocument {
	t.Helper()
	var doc svgDocument
	if err := xml.Unmarshal([]byte(f.SVG()), &doc); err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestTextStaysText(t *testing.T) {
	f := samples(t)["links"]
	if got, want := parse(t, f).Title, strings.TrimSuffix(awkward, "\x00\xff"); got != want {
		t.Errorf("the SVG title reads %q, want %q", got, want)
	}
	if tikz := f.TikZ(); strings.Contains(tikz, `\input`) || !strings.Contains(tikz, `\textbackslash{}input\{x\}`) {
		t.Errorf("the title is not escaped in\n%s", tikz)
	}
}

func TestTikZSpellsNamesInLatinLetters(t *testing.T) {
	tikz := samples(t)["names"].TikZ()
	for _, want := range []string{"Ivan,", "Li", "Zoe,", "Thór,", "Wałesa,", "José"} {
		if !strings.Contains(tikz, want) {
			t.Errorf("no %q in the picture", want)
		}
	}
}

func TestLabelsLeaveLinksInSight(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	dual := b.Centre()
	for _, from := range b.Neighbours(dual) {
		for _, to := range b.Neighbours(dual) {
			if b.Distance(from, to) != 2 {
				continue
			}
			f := Figure{Position: b.Start(), Links: []Link{{From: dual, To: from}, {From: dual, To: to}}}
			f.Annotate(game.SetOf(dual), Note{Label: "55%", Status: Estimated})
			for _, item := range f.layout().items {
				switch item := item.(type) {
				case disc:
					t.Errorf("a disc at %v covers the links", item.centre)
				case text:
					if n := f.linkLengthWithin(item.at,
						Point{textWidth(item.content, item.size) / 2, item.size / 2}); n > 0 {
						t.Errorf("the label lies on %d steps of the links to %s and %s", n, b.Name(from), b.Name(to))
					}
				}
			}
		}
	}
}

func TestProvedAndEstimatedDifferWithoutColour(t *testing.T) {
	texts := parse(t, samples(t)["heat"]).Texts
	for _, want := range []svgText{{Weight: "bold", Content: "win"}, {Style: "italic", Content: "~3%"}} {
		if !slices.Contains(texts, want) {
			t.Errorf("no text %+v", want)
		}
	}
}

func TestGeometryMatchesTheBoard(t *testing.T) {
	distance := func(p, q Point) float64 { return math.Hypot(p.X-q.X, p.Y-q.Y) }
	for _, b := range []*game.Board{gametest.Unlur(t, 3, game.Standard), gametest.Hex(t, 4, 3), gametest.Hex(t, 1, 1)} {
		for c := range b.Cells().All() {
			for d := range b.Cells().Without(c).All() {
				if touch := distance(Centre(b, c), Centre(b, d)) < 1.01; touch != slices.Contains(b.Neighbours(c), d) {
					t.Errorf("%s: %s and %s touch in the picture: %t", b, b.Name(c), b.Name(d), touch)
				}
			}
			for side := range b.NumSides() {
				if near := distance(Centre(b, c), SidePoint(b, c, side)) < 1; near != b.Side(side).Has(c) {
					t.Errorf("%s: %s is next to side %d in the picture: %t", b, b.Name(c), side, near)
				}
			}
		}
	}
}

func TestScale(t *testing.T) {
	s := Scale{Min: -1, Max: 1, Diverging: true}
	for value, want := range map[float64]RGB{-5: Orange, 0: paper, 1: Blue, math.NaN(): Grey} {
		if got := s.Fill(value); got != want {
			t.Errorf("Fill(%v) = %s, want %s", value, got, want)
		}
	}
}

func TestTikZCompiles(t *testing.T) {
	dir := *pictures
	if dir == "" {
		dir = t.TempDir()
	}
	write := func(name, content string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	document := `\documentclass{article}\usepackage{tikz}\begin{document}` + "\n"
	for name, f := range samples(t) {
		write(name+".svg", f.SVG())
		document += f.TikZ() + "\n"
	}
	write("figures.tex", document+`\end{document}`)
	if err := exec.CommandContext(t.Context(), "kpsewhich", "tikz.sty").Run(); err != nil {
		t.Skipf("no LaTeX with TikZ is installed: %v", err)
	}
	latex := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "figures.tex")
	latex.Dir = dir
	if log, err := latex.CombinedOutput(); err != nil {
		t.Errorf("pdflatex: %v\n%s", err, log)
	}
}
