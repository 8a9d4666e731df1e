package paper

import (
	"fmt"
	"strconv"
	"strings"
)

// A writer adds to the end of a paper. It numbers figures and tables as they are
// labelled, so the text can name one before it is shown. Show them in that order.
type writer struct {
	Paper
	evidence
	plots
	section         *Section
	figures, tables int
}

func (w *writer) begin(title string) {
	w.section = &Section{Label: strconv.Itoa(len(w.Sections) + 1), Title: title}
	w.Sections = append(w.Sections, w.section)
}

func (w *writer) beginAppendix(title string) {
	w.section = &Section{Label: string(rune('A' + len(w.Appendix))), Title: title}
	w.Appendix = append(w.Appendix, w.section)
}

// say adds a paragraph of some sentences, of which any may be empty.
func (w *writer) say(sentences ...string) {
	text := strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
	w.section.Parts = append(w.section.Parts, Part{Text: text})
}

func (w *writer) figure(f Figure) Figure {
	w.figures++
	f.Label = fmt.Sprint("Figure ", w.figures)
	return f
}

func (w *writer) table(v view) *view {
	w.tables++
	v.Label = fmt.Sprint("Table ", w.tables)
	return &v
}

// show adds figures side by side.
func (w *writer) show(row ...Figure) {
	if len(row) > 0 {
		w.section.Parts = append(w.section.Parts, Part{Figures: row})
	}
}

func (w *writer) list(v *view) { w.section.Parts = append(w.section.Parts, Part{Table: v}) }

// labels names a run of figures.
func labels(run []Figure) string {
	first, last := run[0].Label, strings.TrimPrefix(run[len(run)-1].Label, "Figure")
	switch len(run) {
	case 1:
		return first
	case 2:
		return strings.Replace(first, "Figure", "Figures", 1) + " and" + last
	}
	return strings.Replace(first, "Figure", "Figures", 1) + " to" + last
}
