package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Columns names what a [Reader] looks for, in lower case with underscores.
type Columns struct {
	// Required columns identify the header. There must be at least one.
	Required []string
	Optional []string
	// Or are optional columns, any one of which identifies a header that lacks required ones.
	Or []string
}

// known returns every column that is looked for.
func (c Columns) known() []string { return slices.Concat(c.Required, c.Or, c.Optional) }

// wanted names the missing columns for an error, with the others that would do.
func (c Columns) wanted(missing []string) string {
	others := slices.DeleteFunc(slices.Clone(c.Or), func(name string) bool { return slices.Contains(c.Required, name) })
	return strings.Join(append([]string{strings.Join(missing, " and ")}, others...), ", or ")
}

// synonyms are other names for the columns that have a default. If they were
// ignored, the default would stand in silently for what the table says.
var synonyms = []struct {
	column string
	names  []string
}{
	{"rules", []string{"rule", "ruleset", "rulesets", "rulesset", "rulesname", "gamerules", "variant"}},
	{"size", []string{"boardsize", "side", "sidelength"}},
	{"game", []string{"gametype"}},
	{"to_move", []string{"toplay", "sidetomove", "playertomove", "colourtomove", "colortomove", "mover", "turn", "next",
		"nextplayer", "side"}},
}

// match returns the known column that each name stands for, or "". Only letters
// and digits count, in either case: "To move" and "ToMove" are to_move.
func (c Columns) match(names []string) []string {
	known := c.known()
	plain, matched := make([]string, len(names)), make([]string, len(names))
	for i, name := range names {
		plain[i] = letters(name)
	}
	for _, column := range known {
		want := letters(column)
		for i := range names {
			if plain[i] == want {
				matched[i] = column
			}
		}
	}
	for _, s := range synonyms {
		if !slices.Contains(known, s.column) || slices.Contains(matched, s.column) {
			continue
		}
		for i := range names {
			if matched[i] == "" && slices.Contains(s.names, plain[i]) {
				matched[i] = s.column
			}
		}
	}
	return matched
}

// lacking returns the required columns that are not among the matched ones, or none if one of Or is.
func (c Columns) lacking(matched []string) []string {
	isMatched := func(name string) bool { return slices.Contains(matched, name) }
	if slices.ContainsFunc(c.Or, isMatched) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(c.Required), isMatched)
}

// isAmbiguous reports whether a header matches only one column of Or. A title or a row may hold that word too.
func (c Columns) isAmbiguous(h header) bool {
	known := slices.DeleteFunc(slices.Clone(h.columns), func(name string) bool { return name == "" })
	return len(known) == 1 && slices.Contains(c.Or, known[0])
}

// letters returns the letters and digits of a name, in lower case. Text too long for a name has none.
func letters(name string) string {
	if len(name) > 64 {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// A header says how to read the rows under it.
type header struct {
	separator rune
	titles    []string // as they are written
	columns   []string // the known column under each title, or ""
}

func (h header) has(column string) bool { return slices.Contains(h.columns, column) }

// fits reports whether a line has enough separators to be a row.
func (h header) fits(line string) bool {
	needed := len(h.columns)
	for needed > 0 && h.columns[needed-1] == "" {
		needed--
	}
	return strings.Count(line, string(h.separator))+1 >= max(needed, 2)
}

func (h header) check() error {
	for i, column := range h.columns {
		if column != "" && slices.Contains(h.columns[:i], column) {
			return fmt.Errorf("the header has the column %s twice", column)
		}
	}
	return nil
}

// parseHeader tries each separator. It returns the required columns that the line
// lacks under the best separator. A header lacks none.
func (c Columns) parseHeader(line string) (header, []string) {
	missing := c.Required
	for _, separator := range "\t,;|" {
		titles, _ := split(line, separator) // With an open quote there are none.
		h := header{separator, titles, c.match(titles)}
		lacks := c.lacking(h.columns)
		if len(lacks) == 0 {
			return h, nil
		}
		if len(lacks) < len(missing) {
			missing = lacks
		}
	}
	return header{}, missing
}

// readHeader takes the lines up to the header.
func (r *Reader) readHeader() error {
	missing := r.columns.Required
	var above []numberedLine
	for titles := 0; titles <= MaxTitleLines; {
		line, ok := r.lines.take()
		if !ok {
			break
		}
		if strings.ContainsRune(line, 0) {
			return errors.New("not a text file: save the table as CSV or TSV")
		}
		if isBlank(line) {
			continue
		}
		if titles == 0 && isObject(line) {
			r.startJSON(line)
			return nil
		}
		h, lacks := r.columns.parseHeader(line)
		if len(lacks) == 0 && r.columns.isAmbiguous(h) && r.headerIsNext() {
			lacks = r.columns.Required
		}
		// The first column may be named #, and some programs write their header as a comment.
		if len(lacks) == 0 && (!isComment(line) || !r.plainHeaderFollows()) {
			r.header = h
			r.noteTitles(above)
			if err := h.check(); err != nil {
				return fmt.Errorf("line %d: %w", r.lines.number, err)
			}
			return nil
		}
		if len(lacks) > 0 && len(above) <= 2*MaxTitleLines {
			above = append(above, numberedLine{r.lines.number, line})
		}
		if isComment(line) {
			continue
		}
		titles++
		if len(lacks) < len(missing) {
			missing = lacks
		}
	}
	if err := r.lines.err(); err != nil {
		return err
	}
	const advice = "(separate columns by tabs, commas or semicolons)"
	if len(missing) < len(r.columns.Required) {
		return fmt.Errorf("the header lacks the column %s %s", strings.Join(missing, ", "), advice)
	}
	return fmt.Errorf("found no header that names %s %s", r.columns.wanted(missing), advice)
}

// headerIsNext reports whether the next line that is not blank is a header.
func (r *Reader) headerIsNext() bool {
	for i := range MaxTitleLines {
		if line, ok := r.lines.peek(i); !ok || !isBlank(line) {
			h, lacks := r.columns.parseHeader(line)
			return len(lacks) == 0 && !r.columns.isAmbiguous(h) && !hasDigit(line)
		}
	}
	return false
}

func hasDigit(line string) bool { return strings.ContainsAny(line, "0123456789") }

// plainHeaderFollows reports whether one of the next lines is a header and no comment.
func (r *Reader) plainHeaderFollows() bool {
	for i := range MaxTitleLines {
		line, ok := r.lines.peek(i)
		if !ok {
			break
		}
		if _, lacks := r.columns.parseHeader(line); len(lacks) == 0 && !isComment(line) {
			return true
		}
	}
	return false
}
