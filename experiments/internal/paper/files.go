package paper

import (
	"bytes"
	"errors"
	"fmt"
	html "html/template"
	"io"
	"slices"
	"strings"
	"text/template"

	"github.com/mitchellh/go-wordwrap"

	"unlur/game/basis"
	"unlur/internal/table"
)

// A File is one file of the paper. Its path has slashes, and is relative to the paper's folder.
type File struct {
	Path string
	Data []byte
	// Basis is the join of all that it holds.
	Basis basis.Basis
}

// The files that every paper has.
const findingFile, documentFile, pageFile = "finding.md", "report.tex", "index.html"

// MainFiles names the files that every paper has.
func MainFiles() []string { return []string{findingFile, documentFile, pageFile} }

// Files returns everything that the paper consists of, the page last.
func (p *Paper) Files() ([]File, error) {
	page, badPage := html.New("").Funcs(pageFuncs).ParseFS(embedded, "layout/page.html")
	latex, badLaTeX := template.New("").Delims("<<", ">>").Funcs(latexFuncs).ParseFS(embedded, "layout/report.tex")
	if err := errors.Join(badPage, badLaTeX); err != nil {
		return nil, err
	}
	var files []File
	var errs []error
	add := func(path string, b basis.Basis, write func(io.Writer) error) {
		var out bytes.Buffer
		errs = append(errs, write(&out))
		files = append(files, File{path, out.Bytes(), b})
	}
	inLaTeX := func(name string, data any) func(io.Writer) error {
		return func(w io.Writer) error { return latex.ExecuteTemplate(w, name, data) }
	}
	for _, s := range slices.Concat(p.Sections, p.Appendix) {
		for _, part := range s.Parts {
			for _, f := range part.Figures {
				files = append(files, File{"figures/" + f.Name + ".svg", []byte(f.SVG), f.Basis})
				add("figures/"+f.Name+".tex", f.Basis, inLaTeX("figure", f))
			}
			if v := part.Table; v != nil {
				add(v.Path(), v.basis(), inLaTeX("table", v))
			}
		}
	}
	for _, t := range p.Data {
		ofRows := basis.JoinAll(t.Rows, table.BasisOf)
		for _, format := range []table.Format{table.FormatCSV, table.FormatJSON} {
			add("tables/"+t.Name+"."+format.String(), ofRows, func(w io.Writer) error { return t.Write(w, format) })
		}
		if t.Name != claimsTable {
			add("tables/"+t.Name+".tex", ofRows, inLaTeX("table", viewOf(t.page)))
		}
	}
	ofAll := basis.JoinAll(files, func(f File) basis.Basis { return f.Basis })
	files = append(files, p.findingFile())
	add(documentFile, ofAll, inLaTeX("report.tex", p))
	add(pageFile, ofAll, func(w io.Writer) error { return page.ExecuteTemplate(w, "page.html", p) })
	return files, errors.Join(errs...)
}

func (p *Paper) findingFile() File {
	f := File{Path: findingFile, Basis: basis.Proved}
	for _, s := range p.Finding {
		format := "- %s\n"
		if s.Basis.Unmarked() == basis.Estimated {
			format = "- *%s*\n"
		}
		f.Data, f.Basis = fmt.Appendf(f.Data, format, s.Text), f.Basis.Join(s.Basis)
	}
	return f
}

var pageFuncs = html.FuncMap{
	"picture": func(f Figure) html.HTML { return html.HTML(f.SVG) }, // draw and Gonum have escaped its text
	"verdict": verdictOf,
}

// typography sets an estimate's tilde and quotation marks as LaTeX has them.
var typography = strings.NewReplacer(`\textasciitilde{}`, `$\sim$`, ` "`, " ``", `"`, "''")

var latexFuncs = template.FuncMap{
	"tex":     func(s string) string { return typography.Replace(table.EscapeLaTeX(s)) },
	"verdict": verdictOf,
	// stacked breaks a heading into short lines, and breakable lets a line end after any comma.
	"stacked":   func(s string) string { return strings.ReplaceAll(wordwrap.WrapString(s, 13), "\n", `\\`) },
	"breakable": func(s string) string { return strings.ReplaceAll(s, ",", `,\allowbreak{}`) },
	"styled": func(b basis.Basis, s string) string {
		if b.Unmarked() == basis.Estimated {
			return `\textit{` + s + `}`
		}
		return s
	},
	// width is the share of a line that each figure of a row gets.
	"width": func(row []*Figure) string {
		width := 0.92 / float64(len(row))
		if !row[0].Wide {
			width = min(width, 0.44)
		}
		return fmt.Sprintf("%.2f", width)
	},
}
