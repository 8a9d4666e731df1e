package table

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
)

type jsonLayout struct{ columns []string }

func (l jsonLayout) row(out *bytes.Buffer, values []Value, _ string) {
	var fields []string
	for i, v := range values {
		if v.json != "" {
			fields = append(fields, quote(l.columns[i])+":"+v.json)
		}
	}
	out.WriteString("{" + strings.Join(fields, ",") + "}\n")
}

func (jsonLayout) flush(*bytes.Buffer, bool) {}

// separatedLayout is CSV or TSV. A row is always one line.
type separatedLayout struct {
	columns   []string
	separator byte
	started   bool
}

func (l *separatedLayout) row(out *bytes.Buffer, values []Value, _ string) {
	l.flush(out, false)
	fields := make([]string, len(values))
	for i, v := range values {
		fields[i] = l.field(v)
	}
	out.WriteString(strings.Join(fields, string(l.separator)) + "\n")
}

func (l *separatedLayout) flush(out *bytes.Buffer, _ bool) {
	if !l.started {
		l.started = true
		l.row(out, titleRow(l.columns), "")
	}
}

func (l *separatedLayout) field(v Value) string {
	if v == Null() {
		v = Value{}
	}
	s := oneLine(v.text)
	if s == "" && len(l.columns) == 1 { // Readers skip an empty line.
		return `""`
	}
	if start := strings.TrimSpace(s); v.foreign && len(start) > 1 && strings.Contains("=+-@", start[:1]) {
		s = "'" + s
	}
	// TSV quotes only a field that would otherwise read as quoted, so that cut and awk see plain text.
	if strings.HasPrefix(s, `"`) || l.separator == ',' && strings.ContainsAny(s, `",;`) {
		s = `"` + strings.ReplaceAll(s, `"`, `""`) + `"`
	}
	return s
}

// latexLayout is a tabular with the rules of the booktabs package.
type latexLayout struct {
	columns []string
	started bool
}

// start aligns right the columns in which the first row has a number.
func (l *latexLayout) start(out *bytes.Buffer, first []Value) {
	if l.started {
		return
	}
	l.started = true
	align := bytes.Repeat([]byte("l"), len(l.columns))
	for i, v := range first {
		if v.number {
			align[i] = 'r'
		}
	}
	out.WriteString(`\begin{tabular}{` + string(align) + "}\n\\toprule\n")
	titles := make([]string, len(l.columns))
	for i, name := range l.columns {
		titles[i] = inWords(name)
	}
	l.row(out, titleRow(titles), "")
	out.WriteString("\\midrule\n")
}

func (l *latexLayout) row(out *bytes.Buffer, values []Value, _ string) {
	l.start(out, values)
	fields := make([]string, len(values))
	for i, v := range values {
		fields[i] = EscapeLaTeX(v.text)
	}
	out.WriteString(strings.Join(fields, " & ") + ` \\` + "\n")
}

func (l *latexLayout) flush(out *bytes.Buffer, last bool) {
	if last {
		l.start(out, nil)
		out.WriteString("\\bottomrule\n\\end{tabular}\n")
	}
}

// titleWords spell out the parts of a column's name that are not words.
var titleWords = map[string]string{
	"min": "(least)", "max": "(most)", "ms": "(ms)", "mb": "(MB)", "cpu": "CPU", "uct": "UCT", "y": "Y", "id": "ID",
}

// inWords returns a column's name as a paper would head it: share_min is "Share (least)".
func inWords(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if spelt, ok := titleWords[word]; ok && (i > 0 || spelt[0] != '(') {
			words[i] = spelt
		}
	}
	title := strings.Join(words, " ")
	return strings.ToUpper(title[:min(1, len(title))]) + title[min(1, len(title)):]
}

var latexCommands = map[rune]string{
	'\\': `\textbackslash{}`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`,
	'<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
}

// EscapeLaTeX returns LaTeX that prints s on one line, and runs nothing in it.
// A character that would stop pdflatex is shown by its number, as in [U+6362].
func EscapeLaTeX(s string) string {
	var out strings.Builder
	s = oneLine(s)
	for i, r := range s {
		switch {
		case latexCommands[r] != "":
			out.WriteString(latexCommands[r])
		case strings.ContainsRune("&%$#_{}", r):
			out.WriteString(`\` + string(r))
		case r == '[' || r == '*' && i == 0: // the \\ that ends the row above would read these as its own
			out.WriteString("{" + string(r) + "}")
		case r == '-' && strings.HasPrefix(s[i+1:], "-"): // two hyphens would join into a dash
			out.WriteString("-{}")
		case r > unicode.MaxASCII && !isLaTeXLetter(r):
			fmt.Fprintf(&out, "{[}U+%04X]", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// isLaTeXLetter reports whether pdflatex prints r with no package: Latin-1's
// letters but eth and thorn, and a few signs.
func isLaTeXLetter(r rune) bool {
	return r >= 'À' && r <= 'ÿ' && !strings.ContainsRune("ÐðÞþ", r) ||
		strings.ContainsRune("ČčĆćŁłŐőŒœŘřŠšŽž±°·–—‘’“”…", r)
}

func titleRow(columns []string) []Value {
	values := make([]Value, len(columns))
	for i, name := range columns {
		values[i] = Text(name)
	}
	return values
}

// oneLine turns line breaks, tabs and terminal controls into spaces.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}
