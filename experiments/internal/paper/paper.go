// Package paper writes the paper on the fairness of Unlur's contract, as an HTML page and as a LaTeX document.
//
// The words are in the templates of the folder text, which start at paper.tmpl. They are run on the evidence
// (evidence.go, board.go, survey.go) and fill a draft (draft.go). The templates of the folder layout then
// escape and set the result (files.go).
package paper

import (
	"embed"
	"fmt"
	"io/fs"

	"unlur/experiments/atlas"
	"unlur/experiments/claims"
	"unlur/experiments/fairness"
	"unlur/game/basis"
	"unlur/internal/table"
)

//go:embed text layout
var embedded embed.FS

// BuiltInText holds our own templates.
var BuiltInText, _ = fs.Sub(embedded, "text") // Sub fails only on an invalid path.

// Own is what a user has measured besides proofs. A paper on that leaves out our own estimates.
type Own struct {
	Atlases [][]atlas.Row
	Games   []table.Sheet
}

// Build makes a paper from the measures of some boards, any findings on claims, and either a user's own estimates
// or, with nil, ours. The templates of a folder, which may be nil, take the place of ours of the same name.
func Build(boards []*fairness.Measures, findings []claims.Finding, own *Own, templates fs.FS) (*Paper, error) {
	e := exactEvidence(boards, findings)
	if own != nil {
		e.addOwn(own)
	} else if err := e.addBuiltIn(); err != nil {
		return nil, err
	}
	if templates == nil {
		return write(e, BuiltInText)
	}
	return write(e, BuiltInText, templates)
}

// write makes a paper from some folders of templates.
func write(e *evidence, text ...fs.FS) (*Paper, error) {
	d := &draft{Paper: Paper{Data: e.Data()}}
	if err := d.run("paper.tmpl", e, text...); err != nil {
		return nil, err
	}
	return &d.Paper, nil
}

// Summary sums up the measured classes of a board in one paragraph.
func Summary(m *fairness.Measures) (string, error) { return paragraph("summary", newBoard(m)) }

// paragraph returns the text of a built-in template that only prints sentences.
func paragraph(name string, data any) (text string, err error) {
	d := new(draft)
	d.start(&text)
	err = d.run(name, data, BuiltInText)
	return text, err
}

// A Paper is plain text, figures and tables, in reading order.
type Paper struct {
	Title, Abstract string
	// Finding is the main finding, board by board.
	Finding            []*Statement
	Sections, Appendix []*Section
	// Data are the whole tables, which become files of their own.
	Data []dataSheet
}

// A dataSheet is a whole table, with the columns that its LaTeX has room for.
type dataSheet struct {
	table.Sheet
	page table.Sheet
}

// A Statement is a few sentences, and how far they can be trusted.
type Statement struct {
	Text  string
	Basis basis.Basis
}

// A Section may have a label, such as 3 or B.
type Section struct {
	Label, Title string
	Parts        []*Part
}

// A Part is one of: a paragraph, a row of figures, or a table.
type Part struct {
	Text    string
	Figures []*Figure
	Table   *view
}

// IsNumbered reports whether the part has captions with numbers.
func (p Part) IsNumbered() bool { return p.Figures != nil || p.Table != nil && p.Table.Label != "" }

// A Figure is one picture in both formats.
type Figure struct {
	// Label is its name in the text, such as "Figure 3", and Name that of its files.
	Label, Name, Caption string
	// Basis is that of what it shows. If that is imported, the picture says so too.
	Basis basis.Basis
	// Illustration is set if it shows no result, and so needs no basis.
	Illustration bool
	SVG, TikZ    string
	// Wide is set for a plot, which needs more room than a board.
	Wide bool
}

// Tag says in a word or two how far the figure can be trusted. It is empty for an illustration.
func (f Figure) Tag() string {
	switch {
	case f.Illustration:
		return ""
	case !f.Basis.IsImported():
		return f.Basis.String()
	case f.Basis.IsExact():
		return importedLabel
	}
	return f.Basis.Unmarked().String() + ", " + importedLabel
}

// TaggedCaption is the caption, and any tag in brackets.
func (f Figure) TaggedCaption() string {
	if f.Tag() == "" {
		return f.Caption
	}
	return fmt.Sprintf("%s [%s]", f.Caption, f.Tag())
}
