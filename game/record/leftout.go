package record

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"unlur/game"
	"unlur/internal/hexwiki"
)

// maxNotes is the most notes that a record keeps.
const maxNotes = 5

// notes collects the sentences of [Record.Notes].
type notes []string

func (n *notes) addf(format string, args ...any) {
	switch {
	case len(*n) < maxNotes:
		*n = append(*n, fmt.Sprintf(format, args...))
	case len(*n) == maxNotes:
		*n = append(*n, "more is left out")
	}
}

// leaveOut notes a piece of text that was not read.
func (n *notes) leaveOut(text []byte) { n.addf("%s is left out", quote(text)) }

func (r *Record) notes() *notes { return (*notes)(&r.Notes) }

// quote returns the start of a line, for a message.
func quote(line []byte) string { return fmt.Sprintf("%.40q", bytes.TrimSpace(line)) }

// remnant matches a piece of SGF or of JSON.
var remnant = pattern(`\b[A-Z]{1,2}\[[^/]|;\s*[a-z]{1,2}\[|^[^\[]*\]\s*[;)]|"[a-z]+"\s*:`)

// holdsGame reports whether a line is part of a record of any format, even of a damaged one.
func holdsGame(line []byte) bool {
	line = prefix(line, 1024)
	if _, linked := findLinkIn(line); linked {
		return true
	}
	return !isComment(line) && (remnant().Match(line) || hexwiki.Find(line) >= 0 || isRow(line) || isMoveLine(line))
}

// An excerpt is a quoted line. The zero value is none.
type excerpt struct {
	line int
	text string
}

func (e excerpt) found() bool { return e.line > 0 }

func (e excerpt) strayError() error {
	return fmt.Errorf("line %d: %s is part of no record: a game is damaged, or of another format than the rest",
		e.line, e.text)
}

// A gap is the text before, between or after records. It keeps the first line of each kind.
type gap struct {
	// game looks like a record.
	game excerpt
	// prose is any other line of its own that is no comment, and remark is the same beside a record.
	prose, remark excerpt
}

// read takes in text that starts on the given line. If a record follows on
// the text's last line, that line is the record's label.
func (g *gap) read(text []byte, number int, recordFollows bool) {
	number--
	for at, whole := range lines(text) {
		number++
		line := bytes.Trim(whole, " \t,[]`\ufeff\x1a") // JSON's punctuation, Markdown's, and that of joined files
		isLabel := recordFollows && at+len(whole) == len(text)
		switch {
		case len(line) == 0 || g.game.found():
		case holdsGame(bytes.TrimSpace(whole)):
			g.game = excerpt{number, quote(whole)}
		case isComment(line) || isLabel:
		case at == 0 && !g.remark.found():
			g.remark = excerpt{number, quote(whole)}
		case !g.prose.found():
			g.prose = excerpt{number, quote(whole)}
		}
	}
}

// stopAtEnd drops what follows the end of a game of Hex, since Hex programs let
// play go on. Any other illegal step stays, for the referee to report.
func (r *Record) stopAtEnd() {
	g, err := r.replay(r.Steps, nil)
	bad, ok := errors.AsType[*stepError](err)
	if !ok || !g.Ending().Over() {
		return
	}
	kept, rest := r.Steps[:bad.step], r.Steps[bad.step:]
	if !slices.ContainsFunc(rest, Step.editsBoard) && retakesCell(g.Position(), rest) {
		return // No program allows that, so the record is damaged.
	}
	dropped := (&Record{Steps: rest}).Plies()
	r.Steps, r.Ahead = kept, max(0, r.Ahead-dropped)
	r.notes().addf("the game ends at move %d, and the record goes on: %s left out",
		g.Plies(), english.Plural(dropped, "move", ""))
}

func (s Step) editsBoard() bool { return s.SetUp != nil && !s.SetUp.cells().IsEmpty() }

// retakesCell reports whether one of the steps after p puts a stone on another.
func retakesCell(p game.Position, steps []Step) bool {
	empty := p.Empty()
	for _, s := range steps {
		c := s.Move.Cell()
		if c == game.NoCell {
			continue
		}
		if !empty.Has(c) {
			return true
		}
		empty = empty.Without(c)
	}
	return false
}
