package serve

import "unlur/internal/draw"

// An overlay is the marks and links of a figure, which the page draws over a board.
type overlay struct {
	Marks  map[string]string `json:"marks"` // a sign for each marked cell
	Links  []linkView        `json:"links"`
	Legend []keyView         `json:"legend"`
}

type linkView struct {
	segment
	Stroke string `json:"stroke"`
	Label  string `json:"label,omitempty"`
}

type keyView struct {
	Stroke string `json:"stroke,omitempty"`
	Sign   string `json:"sign,omitempty"`
	Text   string `json:"text"`
}

var (
	signs = [...]string{
		draw.Dot: "•", draw.Ring: "○", draw.Cross: "×", draw.Square: "□", draw.Triangle: "△", draw.Diamond: "◆",
	}
	strokes = [...]string{draw.Solid: "solid", draw.Dashed: "dashed", draw.Dotted: "dotted", draw.Thick: "thick"}
)

func overlayOf(f draw.Figure) overlay {
	b := f.Position.Board
	o := overlay{Marks: map[string]string{}, Links: []linkView{}, Legend: []keyView{}}
	for c, note := range f.Notes {
		if note.Mark != draw.NoMark {
			o.Marks[b.Name(c)] = signs[note.Mark]
		}
	}
	for _, l := range f.Links {
		from, to := l.Ends(b)
		o.Links = append(o.Links, linkView{
			segment{pointAt(from), pointAt(to)}, strokes[max(l.Stroke, draw.Solid)], l.Label,
		})
	}
	for _, key := range f.Legend {
		if key.Stroke != draw.NoStroke || key.Note.Mark != draw.NoMark {
			o.Legend = append(o.Legend, keyView{strokes[key.Stroke], signs[key.Note.Mark], key.Text})
		}
	}
	return o
}
