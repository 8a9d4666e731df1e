package record

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"strings"

	"unlur/game"
	"unlur/internal/hexwiki"
)

// The limits on one record. A file may hold any number of records.
const (
	// MaxBytes limits a record's text.
	MaxBytes = 4 << 20
	// MaxDepth limits the nesting of SGF variations and of JSON values.
	MaxDepth = 1000
	// MaxSteps limits the moves and set-ups of the main line.
	MaxSteps = 4096
)

// sniffBytes is how much of the input decides its format.
const sniffBytes = 64 << 10

// ErrOtherGame marks the error of a record that is of neither Unlur nor Hex. A
// player's download from a games site holds many, and callers may skip them.
var ErrOtherGame = errors.New("only Unlur and Hex are read")

// ErrNoSize is the error for a record whose size neither it nor the [Defaults] give.
var ErrNoSize = errors.New(
	`the record does not say its size: give --size, or start it with a line such as "unlur 6" or "hex 11"`)

// ErrTable is the error for a table of games or positions.
var ErrTable = errors.New("this is a table, not a record: give it to replay --games or solve --positions")

var (
	errEmpty   = errors.New("there is no record: the input is empty")
	errUnknown = errors.New("there is no record: expected SGF, a hexworld or trmph link, AbstractPlay's JSON, " +
		"HexWiki's markup, a move list or a diagram")
	errTooLong  = errors.New("the record is longer than the limit of 4 MiB")
	errTooDeep  = errors.New("the record is nested deeper than the limit of 1000 levels")
	errTooMany  = errors.New("the record has more than the limit of 4096 moves")
	errMultiple = errors.New("there is more than one record: give one at a time")
)

// Defaults are the game, size and rules of a move list or a diagram that does
// not name them. The zero value is standard Unlur, of no size.
type Defaults struct {
	Kind  game.Kind
	Size  string // as in [game.NewBoard]
	Rules game.Rules
}

// Read yields the records of a file, in constant memory. A bad record yields an
// error that names its line, and the others go on. So does text that may be what
// is left of a record. An input without any record yields one error.
func Read(in io.Reader, defaults Defaults) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		w := newWindow(in)
		syntax, err := detect(w.fill())
		if err == nil {
			err = syntax.readAll(w, defaults, yield)
		}
		if errors.Is(err, errStopped) {
			return
		}
		if w.err != nil && !errors.Is(w.err, io.EOF) {
			err = w.err
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// errStopped says that the caller of [Read] wants no more.
var errStopped = errors.New("stopped")

func (s syntax) readAll(w *window, defaults Defaults, yield func(*Record, error) bool) error {
	title, more := w.seek(s.find)
	if !more {
		return errUnknown
	}
	if s.tight && title.game.found() && !yield(nil, title.game.strayError()) {
		return errStopped
	}
	for first := true; more; first = false {
		r, bad := w.next(s, defaults)
		var after gap
		after, more = w.seek(s.find)
		stray, leftOut := s.classify(after, more)
		if first && !s.tight && title.game.found() {
			leftOut = title.game
		}
		if r != nil && leftOut.found() {
			r.notes().addf("%s on line %d is left out", leftOut.text, leftOut.line)
		}
		if r != nil && s.playsOn && r.Board.Kind() == game.Hex {
			r.stopAtEnd()
		}
		if !yield(r, bad) {
			return errStopped
		}
		// The gap after a record that is too long is the rest of that record.
		if stray.found() && !errors.Is(bad, errTooLong) && !yield(nil, stray.strayError()) {
			return errStopped
		}
	}
	return nil
}

// classify sorts the text after a record into what is an error and what needs only a note.
func (s syntax) classify(after gap, recordFollows bool) (stray, leftOut excerpt) {
	switch {
	case !s.tight:
		return excerpt{}, after.game
	case after.game.found():
		return after.game, excerpt{}
	case recordFollows:
		return after.prose, after.remark
	}
	return excerpt{}, cmp.Or(after.remark, after.prose)
}

// Parse reads a text that holds exactly one record. See [Read].
func Parse(text string, defaults Defaults) (*Record, error) {
	var only *Record
	for r, err := range Read(strings.NewReader(text), defaults) {
		if err != nil {
			return nil, err
		}
		if only != nil {
			return nil, errMultiple
		}
		only = r
	}
	return only, nil
}

// A syntax reads one family of formats.
type syntax struct {
	// find returns where the next record starts, or -1.
	find func(text []byte) int
	// parse reads the record at the start of text, and says how many bytes it took,
	// which it does for a bad record too.
	parse func(text []byte, defaults Defaults) (*Record, int, error)
	// tight says that only comments belong between records.
	tight bool
	// playsOn says that the programs which write the format let play go on after a win.
	playsOn bool
}

// tableHeader matches the header of a table of games or positions, whose rows would pass for move lists.
var tableHeader = pattern(`(?i)^(("?[a-z_][a-z_ ]*"?|#)[\t,;|] *)*"?(size|to_move)"?([\t,;|] *"?[a-z_][a-z_ ]*"?)+$` +
	`|^("?[a-z_]+"?[\t,;|] *)+"?(size|to_move)"?$`)

// detect picks the syntax by the first line that belongs to one. A move list
// comes last, because the text around a diagram may name moves.
func detect(text []byte) (syntax, error) {
	if isBlank(text) {
		return syntax{}, errEmpty
	}
	text = prefix(text, sniffBytes)
	if bytes.IndexByte(prefix(text, 64), 0) >= 0 {
		return syntax{}, errUnknown
	}
	for at, whole := range lines(text) {
		line := bytes.TrimSpace(whole)
		_, linked := findLinkIn(line)
		switch {
		case len(line) == 0:
		case jsonStart().Match(text[at:]):
			return syntax{find: findJSON, parse: parseAbstractPlay, tight: true}, nil
		case !isComment(line) && (opensTree(bytes.TrimSpace(text[at:])) || findRoot(line) >= 0):
			return syntax{find: findSGF, parse: parseSGF, tight: true, playsOn: true}, nil
		case linked:
			return syntax{find: findLink, parse: parseLink, tight: true, playsOn: true}, nil
		case hexwiki.Find(line) >= 0:
			return syntax{find: findWiki, parse: parseWiki}, nil
		case tableHeader().Match(line):
			return syntax{}, ErrTable
		case isRow(line):
			return syntax{find: findDiagram, parse: parseDiagram}, nil
		}
	}
	return syntax{find: findMoveList, parse: parseMoveList}, nil
}
