package paper

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/dustin/go-humanize/english"

	"unlur/experiments/claims"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/internal/textfile"
)

// A draft is a paper that templates are writing; text/paper.tmpl describes their functions. Only those functions
// give the paper its structure. Whatever is printed is plain text, so no datum can become markup.
type draft struct {
	Paper
	plots
	section *Section
	// open is the passage that printed text goes to. If it is nil, such text starts a paragraph.
	open     *passage
	passages []*passage
	// row is the row that the next figure joins, unless it has perRow figures already.
	row    *Part
	perRow int
	// table is the latest of allTables.
	table                     *view
	allTables                 []*view
	labels                    []label
	sections, figures, tables int
}

// A passage is a title, a paragraph or a caption. Its text is put together last, since it may refer forwards.
type passage struct {
	text    *string
	section *Section
	pieces  []piece
}

// A piece is some words, or the name of figures or tables to refer to.
type piece struct{ words, ref string }

// A label gives the number of a figure or a table.
type label struct {
	name, kind string
	number     int
	section    *Section
}

var (
	blankLine = regexp.MustCompile(`(?m)^[ \t\r]*$`)
	fileName  = regexp.MustCompile(`^[a-z0-9-]+$`)
)

// run executes one template of some folders. A later folder's templates take the place of an earlier one's.
func (d *draft) run(name string, data any, folders ...fs.FS) error {
	all := template.New("").Option("missingkey=error").Funcs(wordFuncs).Funcs(d.funcs())
	for _, folder := range folders {
		files, err := fs.Glob(folder, "*.tmpl")
		if err != nil {
			return err
		}
		for _, file := range files {
			if err := parse(all, folder, file); err != nil {
				return err
			}
		}
	}
	if err := all.ExecuteTemplate(d, name, data); err != nil {
		return err
	}
	for _, p := range d.passages {
		var text strings.Builder
		for _, piece := range p.pieces {
			text.WriteString(piece.words)
			if piece.ref != "" {
				text.WriteString(d.resolve(piece.ref, p.section))
			}
		}
		*p.text = strings.Join(strings.Fields(text.String()), " ")
	}
	return d.err
}

func parse(all *template.Template, folder fs.FS, file string) error {
	f, err := folder.Open(file)
	if err != nil {
		return err
	}
	defer f.Close()
	source, err := io.ReadAll(textfile.NewReader(f))
	if err != nil {
		return err
	}
	// Only a blank line of the source ends a paragraph, and not one that a false condition leaves in the output.
	// The first action lets an empty file replace a template, which an empty body would not.
	_, err = all.New(file).Parse(`{{""}}` + blankLine.ReplaceAllString(string(source), "{{endParagraph}}"))
	return err
}

// funcs returns the template functions that need the draft. A template function must have a result, so those
// that print nothing return an empty string.
func (d *draft) funcs() template.FuncMap {
	return template.FuncMap{
		"endParagraph": func() string { d.open, d.row, d.perRow = nil, nil, 0; return "" },
		"title":        func() string { return d.start(&d.Title) },
		"abstract":     func() string { return d.start(&d.Abstract) },
		"finding": func(b basis.Basis) string {
			s := &Statement{Basis: b}
			d.Finding = append(d.Finding, s)
			return d.start(&s.Text)
		},
		"section":  func() string { d.sections++; return d.addSection(&d.Sections, strconv.Itoa(d.sections)) },
		"heading":  func() string { return d.addSection(&d.Sections, "") },
		"appendix": func() string { return d.addSection(&d.Appendix, string(rune('A'+len(d.Appendix)))) },
		"ref":      func(name string) (string, error) { return "", d.print(piece{ref: name}) },

		"figure":        d.addFigure,
		"perRow":        func(n int) string { d.perRow = n; return "" },
		"linePicture":   linePicture,
		"yPicture":      yPicture,
		"claimPicture":  claimPicture,
		"sharePlot":     d.share,
		"costPlot":      d.cost,
		"distancePlot":  d.byDistance,
		"spreadPlot":    d.bySpread,
		"scoresPlot":    d.scores,
		"agreementPlot": d.agreement,

		"table": func(name string, sources ...basis.Basis) (string, error) {
			v := &view{Name: name, Label: d.label(name, "Table", &d.tables)}
			for _, b := range sources {
				v.Sources = v.Sources.Inherit(b)
			}
			return d.addTable(v)
		},
		"sheet": func(s table.Sheet) (string, error) {
			v := viewOf(s)
			caption := v.Text
			v.Label, v.Sources = d.label(s.Name, "Table", &d.tables), basis.JoinAll(s.Rows, table.BasisOf)
			_, err := d.addTable(v)
			return caption, err
		},
		"longTable": func(name string) (string, error) { return d.addTable(&view{Name: name, Long: true}) },
		"claimList": func(all []claims.Finding) (string, error) {
			return d.addTable(&view{Name: claimsTable, Findings: all})
		},
		"wordColumns":   func(names ...string) (string, error) { return "", d.table.addColumns(column{}, names) },
		"proseColumns":  func(names ...string) (string, error) { return "", d.table.addColumns(proseColumn, names) },
		"numberColumns": func(names ...string) (string, error) { return "", d.table.addColumns(numberColumn, names) },
		"row":           func(b basis.Basis, cells ...string) (string, error) { return "", d.table.addRow(b, cells) },
		"dropColumn":    func(heading string) (string, error) { return "", d.table.dropColumn(heading) },
	}
}

// Write takes what the templates print.
func (d *draft) Write(words []byte) (int, error) {
	if d.open == nil && len(bytes.TrimSpace(words)) == 0 {
		return len(words), nil
	}
	return len(words), d.print(piece{words: string(words)})
}

func (d *draft) print(p piece) error {
	if d.open == nil {
		paragraph := new(Part)
		if err := d.addPart(paragraph); err != nil {
			return fmt.Errorf("%.40q: %w", strings.TrimSpace(p.words+p.ref), err)
		}
		d.start(&paragraph.Text)
	}
	d.open.pieces = append(d.open.pieces, p)
	return nil
}

// start makes what is printed next the value of a text.
func (d *draft) start(text *string) string {
	d.open = &passage{text: text, section: d.section}
	d.passages = append(d.passages, d.open)
	return ""
}

func (d *draft) addSection(list *[]*Section, label string) string {
	d.section, d.row = &Section{Label: label}, nil
	*list = append(*list, d.section)
	return d.start(&d.section.Title)
}

func (d *draft) addPart(p *Part) error {
	if d.section == nil {
		return errors.New("this comes before the first section")
	}
	d.section.Parts, d.row = append(d.section.Parts, p), nil
	return nil
}

func (d *draft) addFigure(name string, f Figure) (string, error) {
	if d.row == nil || len(d.row.Figures) == d.perRow {
		row := new(Part)
		if err := d.addPart(row); err != nil {
			return "", err
		}
		d.row = row
	}
	f.Label = d.label(name, "Figure", &d.figures)
	d.row.Figures = append(d.row.Figures, &f)
	return d.start(&f.Caption), checkFileName(f.Name)
}

func (d *draft) addTable(v *view) (string, error) {
	if slices.ContainsFunc(d.allTables, func(other *view) bool { return other.Name == v.Name }) {
		return "", fmt.Errorf("the paper already has a table %q", v.Name)
	}
	d.table, d.allTables = v, append(d.allTables, v)
	return d.start(&v.Text), cmp.Or(checkFileName(v.Name), d.addPart(&Part{Table: v}))
}

func checkFileName(name string) error {
	if !fileName.MatchString(name) {
		return fmt.Errorf("%.40q names a file, so it may have only small letters, digits and hyphens", name)
	}
	return nil
}

// label gives the next number of a kind to a name, and returns the words for it.
func (d *draft) label(name, kind string, counter *int) string {
	*counter++
	d.labels = append(d.labels, label{name, kind, *counter, d.section})
	return fmt.Sprint(kind, " ", *counter)
}

// resolve returns the words that refer to a name, such as "Figures 4 to 6".
func (d *draft) resolve(name string, from *Section) string {
	named := filter(d.labels, func(l label) bool { return l.name == name })
	if near := filter(named, func(l label) bool { return l.section == from }); near != nil {
		named = near
	}
	if named == nil || slices.ContainsFunc(named, func(l label) bool { return l.kind != named[0].kind }) {
		d.failed(fmt.Errorf("ref %.40q: that must be the name of some figures, or of some tables", name))
		return ""
	}
	var numbers []string
	for _, l := range named {
		numbers = append(numbers, strconv.Itoa(l.number))
	}
	if last := len(named) - 1; last >= 2 && named[last].number == named[0].number+last {
		numbers = []string{numbers[0] + " to " + numbers[last]}
	}
	return english.PluralWord(len(named), named[0].kind, "") + " " + english.WordSeries(numbers, "and")
}

// filter returns the items to keep, or nil if there are none.
func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
