package table_test

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"unlur/internal/table"
)

func columns() table.Columns {
	return table.Columns{Required: []string{"black", "white"}, Optional: []string{"to_move"}}
}

// read returns each row as "black/white/to_move", or as its line and error.
func read(in io.Reader) ([]string, error) {
	r, err := table.NewReader(in, columns())
	if err != nil {
		return nil, err
	}
	return rowsOf(r), r.Err()
}

// noting returns an input that collects the notes of its table.
func noting(text string, notes *[]string) io.Reader {
	return table.Noting{Reader: strings.NewReader(text), Note: func(note string) { *notes = append(*notes, note) }}
}

func rowsOf(r *table.Reader) []string {
	var rows []string
	for row := range r.All() {
		if row.Err != nil {
			rows = append(rows, fmt.Sprintf("line %d: %v", row.Line, row.Err))
		} else {
			rows = append(rows, row.Get("black")+"/"+row.Get("white")+"/"+row.Get("to_move"))
		}
	}
	return rows
}

func TestTablesAsPeopleSaveThemReadAlike(t *testing.T) {
	const clean = "black\twhite\tto_move\na1,b2\tc3\twhite\n\t-\tblack\n"
	utf16 := func(order unicode.Endianness) string {
		s, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	var zipped strings.Builder
	zipper := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(zipper, clean); errors.Join(err, zipper.Close()) != nil {
		t.Fatal("cannot compress")
	}
	for name, text := range map[string]string{
		"clean": clean,
		"gzip":  zipped.String(),
		"JSON": `{"black":["a1","b2"],"white":["c3"],"To move":"white"}` + "\r\n\r\n" +
			`{"black":"","white":[],"to_move":"black"}`,
		"no last newline": strings.TrimSuffix(clean, "\n"),
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":             "\ufeff" + clean,
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"titles":          "Endgames, black and white\n\n" + strings.Repeat("# note\n", 100) + clean,
		"commas":          "black,white,to_move\n\"a1,b2\",c3,white\n,-,black\n",
		"semicolons":      "sep=;\nblack;white;to_move;\na1,b2;c3;white;\n;;;\n;-;black;;\n",
		"all quoted": "\"black\", \"white\", \"to_move\"\n" +
			"\"a1,b2\", \"c3\", \"white\"\n\"# x, y\",,\n\"\", \"-\", \"black\"\n",
		"header spelling":  " Black \tWHITE\tTo move\n a1,b2 \tc3\twhite\n\t-\tblack\n",
		"camel case":       strings.Replace(clean, "to_move", "ToMove", 1),
		"other columns":    "note\tto_move\twhite\tblack\tmore\n\"Arrow\" caf\xe9\twhite\tc3\ta1,b2\n\tblack\t-\t\tx\n",
		"line break":       "black,white,note,to_move\n\"a1,b2\",c3,\"one\n\n# two\",white\n,-,,black\n",
		"two files joined": "black\twhite\tto_move\na1,b2\tc3\twhite\n\ufeffblack\twhite\tto_move\n\t-\tblack\n",
		"Markdown": "```\n| black | white | to_move |\n|:--|---|---|\n" +
			"| a1,b2 | c3 | white |\n| | - | black |\n```\n",
	} {
		got, err := read(iotest.OneByteReader(strings.NewReader(text)))
		if diff := cmp.Diff([]string{"a1,b2/c3/white", "/-/black"}, got); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestABadRowSpoilsOnlyItself(t *testing.T) {
	got, err := read(strings.NewReader("# title\r\nblack,white,to_move\r\n\r\n" +
		"a1,b2,c3,white\r\na1,b2\r\n\"a1,b2,c3,white\r\n\"b1,b2\",c3,black\r\n#N/A,-,black\r\n"))
	want := []string{
		"line 4: the row has 4 fields and the header 3: put quotes around a field that holds ','",
		"line 5: the row ends before the column to_move",
		"line 6: a quoted field does not end in a quote",
		"b1,b2/c3/black",
		"#N/A/-/black",
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestNoRowVanishes(t *testing.T) {
	for _, c := range []struct{ text, rows, note string }{
		{"#,black,white\n1,a1,b1\n", "a1/b1/", ""},
		{"# black,white\na1,b1\n", "a1/b1/", ""},
		{"# black,white\nwhite;black\nb1;a1\n", "a1/b1/", ""},
		{"id,black,white\n#1,a1,b1\n\"#2\",a2,b2\n#note,,\n", "a1/b1/ a2/b2/", ""},
		{"black,white\n#a1,b1\na2,b2\n", "a2/b2/", "line 2 starts with #"},
		{"a1,b1\nblack,white\na2,b2\n", "a2/b2/", "line 1 stands above the header"},
		{"black\twhite\tnote\na1\tb1\t\"\na2\tb2\t\"\n", "a1/b1/ a2/b2/", ""},
		{"black\twhite\tnote\na1\tb1\t\"arrow\na2\tb2\t5\"\n", "a1/b1/ a2/b2/", ""},
		{"name\tblack\twhite\n\"two\nlines\"\ta1\tb1\n", "a1/b1/", ""},
		{"x\ty\tblack\twhite\n\"\t\"\ta1\tb1\n", "a1/b1/", ""},
		{"black,white,note\n\"a1,a2\",b1,\"\na2,b2,\"\n", "a1,a2/b1/ a2/b2/", ""},
		{"black,white,note\na1,b1,\"arrow\na2,b2,5\"\n", "a1/b1/", "lines 2 to 3 are read as one row"},
		{"black,white\na1,b1\nwhite,black,Turn\nb2,a2,w\n", "a1/b1/ a2/b2/w", ""},
		{"name,black,white,Side to move\nx,,,w\nTotal,,,\n", "//w line 3: the row has nothing under black", ""},
		{"name,black,white\nEndgames,,\n", "line 2: the row has nothing under black", ""},
	} {
		var noted []string
		r, err := table.NewReader(noting(c.text, &noted), columns())
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		rows := strings.Join(rowsOf(r), " ")
		notes := strings.Join(noted, "; ")
		rows, _, _ = strings.Cut(rows, ": write -")
		if rows != c.rows || !strings.HasPrefix(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q: got %q with %q, want %q with %q", c.text, rows, notes, c.rows, c.note)
		}
	}
}

func TestARuleSetIsNeverIgnored(t *testing.T) {
	for text, want := range map[string]string{
		"moves,Rule set\nc3,no-foul\n":        "no-foul",
		"moves,variant,rules\nc3,x,no-foul\n": "no-foul",
		"moves,Regeln\nc3,No foul\n": `the column "Regeln" gives the rule set no-foul: ` +
			`name that column rules`,
		"Games with no foul\nmoves\nc3 pass\n": "line 1 names the rule set no foul, " +
			"which counts only in a column rules or after --rules",
	} {
		var noted []string
		columns := table.Columns{Required: []string{"moves"}, Optional: []string{"rules"}}
		r, err := table.NewReader(noting(text, &noted), columns)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for row := range r.All() {
			got += row.Get("rules")
			if row.Err != nil {
				got += row.Err.Error()
			}
		}
		got += strings.Join(noted, "")
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestUnreadableTablesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "no header that names black and white",
		"a1\tb2\n":            "no header that names black and white",
		"black\tred\n":        "lacks the column white",
		"black,white,Black\n": "line 1: the header has the column black twice",
		"PK\x03\x04\x00\x00":  "not a text file",
		strings.Repeat("title\n", table.MaxTitleLines+1) + "black,white\n": "no header",
		"black,white\n-,-\n" + strings.Repeat("x", table.MaxLineBytes+1):   "line 3 is longer than the limit",
	} {
		if _, err := read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestALineCutShortByAnErrorIsNoRow(t *testing.T) {
	broken := errors.New("broken")
	rows, err := read(io.MultiReader(strings.NewReader("black;white\na1;b1\na1;b1,c"), iotest.ErrReader(broken)))
	if len(rows) != 1 || !errors.Is(err, broken) {
		t.Errorf("got %q, %v", rows, err)
	}
}

// FuzzReader checks that no input panics, and that line numbers rise.
func FuzzReader(f *testing.F) {
	f.Add("black,white\n\"a\nb\",c\n\"x\n")
	f.Add("black|white\n--|--\n|\n")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := table.NewReader(strings.NewReader(text), columns())
		if err != nil {
			return
		}
		last := 1
		for row := range r.All() {
			if row.Line <= last {
				t.Fatalf("line %d follows line %d", row.Line, last)
			}
			last = row.Line
		}
	})
}
