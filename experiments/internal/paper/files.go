package paper

import (
	"bytes"
	_ "embed"
	"html/template"
	"slices"

	"unlur/experiments/claims"
	"unlur/experiments/internal/sheets"
	"unlur/internal/table"
)

//go:embed page.html
var pageTemplate string

// A File is one file of the paper. Its path has slashes, and is relative to the paper's folder.
type File struct {
	Path string
	Data []byte
	// Imported reports whether it holds anything that may rest on an imported result.
	Imported bool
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
	add := func(path, data string, imported bool) { files = append(files, File{path, []byte(data), imported}) }
	for _, s := range slices.Concat(r.Sections, r.Appendix) {
		for _, p := range s.Parts {
			for _, f := range p.Figures {
				add("figures/"+f.Name+".svg", f.SVG, f.Imported)
				add("figures/"+f.Name+".tex", "% "+f.caption()+"\n"+f.TikZ, f.Imported)
			}
			if v := p.Table; v != nil {
				add(v.path(), v.latex(), v.Imported || slices.ContainsFunc(v.Findings, func(f claims.Finding) bool { return f.Imported }))
			}
		}
	}
	for _, t := range r.Data {
		imported := slices.ContainsFunc(t.Rows, sheets.IsImported)
		for _, format := range []table.Format{table.FormatCSV, table.FormatJSON} {
			var out bytes.Buffer
			if err := t.Write(&out, format); err != nil {
				return nil, err
			}
			add("tables/"+t.Name+"."+format.String(), out.String(), imported)
		}
		if t.Name != claimsTable {
			add("tables/"+t.Name+".tex", viewOf(t).latex(), imported)
		}
	}
	page, err := r.page()
	if err != nil {
		return nil, err
	}
	anyImported := slices.ContainsFunc(files, func(f File) bool { return f.Imported })
	add(findingFile, r.markdown(), slices.ContainsFunc(r.Finding, func(s Statement) bool { return s.Imported }))
	add(documentFile, r.document(), anyImported)
	add(pageFile, string(page), anyImported)
	return files, nil
}

func (r *Paper) markdown() string {
	var out bytes.Buffer
	for _, s := range r.Finding {
		if s.Basis == table.Estimated {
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
		"basis":    sheets.BasisOf,
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, r)
	return out.Bytes(), err
}
