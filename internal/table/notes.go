package table

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"unlur/game"
)

// maxNotes is the most notes that a reader gives one by one.
const maxNotes = 10

// Noting is an input with a function that takes warnings. They are about skipped lines that may be rows,
// or may name the rules. A reader gives them after its last row.
type Noting struct {
	io.Reader
	Note func(string)
}

func (r *Reader) notef(format string, args ...any) {
	r.noted++
	if r.noted <= maxNotes {
		r.notes = append(r.notes, fmt.Sprintf(format, args...))
	}
}

func (r *Reader) giveNotes() {
	if r.note == nil {
		return
	}
	for _, note := range r.notes {
		r.note(note)
	}
	if r.noted > maxNotes {
		r.note(fmt.Sprintf("and %d more such notes", r.noted-maxNotes))
	}
}

// maxRemarks is the most titles and comments that a reader keeps.
const maxRemarks = 1000

// Remarks returns the titles and comments so far, up to a thousand lines.
func (r *Reader) Remarks() []string { return r.remarks }

// Unread returns the titles of the header's columns that were not asked for.
func (r *Reader) Unread() []string {
	var titles []string
	for i, title := range r.header.titles {
		if title != "" && r.header.columns[i] == "" {
			titles = append(titles, title)
		}
	}
	return titles
}

type numberedLine struct {
	number int
	text   string
}

// otherRules matches the name of a rule set that is not the default.
var otherRules = regexp.MustCompile(
	`(?i)\b(open\W?border|no\W?foul|first\W?shape|^cross$|(black|white|fouls|ban|opening)=\w+)\b`)

// noteTitles looks again at the lines above the header, now that it is known.
func (r *Reader) noteTitles(titles []numberedLine) {
	for _, title := range titles {
		if r.looksLikeRow(title.text) && !isComment(title.text) {
			r.notef("line %d stands above the header, and is left out", title.number)
		}
		r.keepRemark(title)
	}
}

// keepRemark keeps a title or a comment, and warns if it names a rule set, which the rows do not inherit.
func (r *Reader) keepRemark(line numberedLine) {
	if len(r.remarks) < maxRemarks {
		r.remarks = append(r.remarks, line.text)
	}
	if r.lacksRules() && otherRules.MatchString(line.text) {
		r.notef("line %d names the rule set %s, which counts only in a column rules or after --rules",
			line.number, otherRules.FindString(line.text))
	}
}

func (r *Reader) lacksRules() bool {
	return slices.Contains(r.columns.Optional, "rules") && !r.Has("rules") && !r.Has("rule_set")
}

// looksLikeRow reports whether a line has the fields of a row, with something in a known column after the first.
func (r *Reader) looksLikeRow(line string) bool {
	fields, err := split(line, r.header.separator)
	if err != nil || !r.header.fits(line) || len(fields) > len(r.header.columns) {
		return false
	}
	for i := 1; i < len(fields); i++ {
		if r.header.columns[i] != "" && fields[i] != "" {
			return true
		}
	}
	return false
}

// skipsComment reports whether a line that starts with # is a comment. It is a row
// if it has a row's fields, and starts with a label such as #1 in a column of names.
func (r *Reader) skipsComment(line string) bool {
	afterHash := strings.TrimLeft(line, ` "`)[1:]
	if r.looksLikeRow(line) {
		isLabel := r.header.columns[0] == "" || r.header.columns[0] == "name"
		if isLabel && !strings.HasPrefix(afterHash, " ") {
			return false
		}
		r.notef("line %d starts with #, so it is left out as a comment", r.lines.number)
	}
	r.keepRemark(numberedLine{r.lines.number, line})
	return true
}

// isBlank reports whether a line is empty, or the fence around a table pasted from Markdown.
func isBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(line, "```")
}

// isComment reports whether a line starts with #, also inside a spreadsheet's
// quotes, other than as its error values do. A row with one is a bad row, and must not vanish.
func isComment(line string) bool {
	line = strings.TrimPrefix(strings.TrimLeft(line, " "), `"`) // A leading tab is an empty first field.
	failures := []string{"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!"}
	return strings.HasPrefix(line, "#") && !slices.ContainsFunc(failures, func(f string) bool {
		return strings.HasPrefix(line, f)
	})
}

// checkIgnored refuses a row whose rule set stands in a column that is not read.
func (r *Reader) checkIgnored(fields []string) error {
	if !r.lacksRules() {
		return nil
	}
	for i, field := range fields[:min(len(fields), len(r.header.columns))] {
		if r.header.columns[i] != "" || !otherRules.MatchString(field) {
			continue
		}
		if rules, err := game.ParseRules(field); err == nil {
			return fmt.Errorf("the column %.40q gives the rule set %s: name that column rules",
				r.header.titles[i], rules)
		}
	}
	return nil
}

// checkBlank refuses a row that names at most a board. It may be a label or a row of totals, and must not
// pass for the empty board.
func (r *Reader) checkBlank(named map[string]string) error {
	for column, field := range named {
		if field != "" && column != "game" && column != "size" && column != "rules" {
			return nil
		}
	}
	for _, column := range slices.Concat(r.columns.Required, r.columns.Or) {
		if column != "game" && column != "size" && column != "rules" && r.Has(column) {
			return fmt.Errorf("the row has nothing under %s: write - for none, or delete the row", column)
		}
	}
	return nil
}
