package paper

import (
	"bytes"
	_ "embed"
	"html/template"
	"slices"

	"unlur/experiments/claims"
	"unlur/game/basis"
	"unlur/internal/table"
)

//go:embed page.html
var pageTemplate string

// A File is one file of the paper. Its path has slashes, and is relative to the paper's folder.
type File struct {
	Path string
	Data []byte
	// Basis is the join of all that it holds.
	Basis basis.Basis
}

// path is that of a view's LaTeX. The prefix keeps it apart from the sheets, of which the claims are one.
func (v *view) path() string {
	if v.Name == claimsTable {
		return "tables/" + v.Name + ".tex"
	}
	return "tables/paper-" + v.Name + ".tex"
}

// The files that every paper has.
const findingFile, documentFile, pageFile = "finding.md", "report.tex", "index.html"

// MainFiles names the files that every paper has.
func MainFiles() []string { return []string{findingFile, documentFile, pageFile} }

// Files returns everything that the paper consists of, the page last.
func (r *Paper) Files() ([]File, error) {
	var files []File
	add := func(path, data string, b basis.Basis) { files = append(files, File{path, []byte(data), b}) }
	for _, s := range slices.Concat(r.Sections, r.Appendix) {
		for _, p := range s.Parts {
			for _, f := range p.Figures {
				add("figures/"+f.Name+".svg", f.SVG, f.Basis)
				add("figures/"+f.Name+".tex", "% "+f.caption()+"\n"+f.TikZ, f.Basis)
			}
			if v := p.Table; v != nil {
				add(v.path(), v.latex(), v.basis())
			}
		}
	}
	for _, t := range r.Data {
		ofRows := basis.JoinAll(t.Rows, table.BasisOf)
		for _, format := range []table.Format{table.FormatCSV, table.FormatJSON} {
			var out bytes.Buffer
			if err := t.Write(&out, format); err != nil {
				return nil, err
			}
			add("tables/"+t.Name+"."+format.String(), out.String(), ofRows)
		}
		if t.Name != claimsTable {
			add("tables/"+t.Name+".tex", viewOf(t).latex(), ofRows)
		}
	}
	page, err := r.page()
	if err != nil {
		return nil, err
	}
	ofAll := basis.JoinAll(files, func(f File) basis.Basis { return f.Basis })
	add(findingFile, r.markdown(), basis.JoinAll(r.Finding, func(s Statement) basis.Basis { return s.Basis }))
	add(documentFile, r.document(), ofAll)
	add(pageFile, string(page), ofAll)
	return files, nil
}

func (r *Paper) markdown() string {
	var out bytes.Buffer
	for _, s := range r.Finding {
		if s.Basis.Unmarked() == basis.Estimated {
			s.Text = "*" + s.Text + "*"
		}
		out.WriteString("- " + s.Text + "\n")
	}
	return out.String()
}

func (r *Paper) page() ([]byte, error) {
	t, err := template.New("page").Funcs(template.FuncMap{
		"title":    func() string { return title },
		"abstract": func() string { return abstract },
		"picture":  func(f Figure) template.HTML { return template.HTML(f.SVG) }, // draw and Gonum have escaped its text
		"verdict":  verdictOf,
		"basis":    claims.Verdict.Basis,
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, r)
	return out.Bytes(), err
}
