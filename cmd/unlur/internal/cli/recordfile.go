package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/dustin/go-humanize/english"

	"unlur/game"
	"unlur/game/record"
)

// maxNotes is the most notes on one file that are printed.
const maxNotes = 10

// A recordFile is one reading of the argument.
type recordFile struct {
	*RecordFlags
	name             string
	seen, bad, notes int
	skipped          int // records of other games
	firstBad         error
}

// Read opens the argument and calls use with its records. It returns the error
// of use, or else one that tells of the records that were bad. What was left out
// is told on standard error.
func (f *RecordFlags) Read(use func(iter.Seq[Entry]) error) error {
	defaults, err := f.defaults()
	if err := cmp.Or(f.Check(), err); err != nil {
		return err
	}
	in, name, err := f.open()
	if err != nil {
		return err
	}
	defer in.Close()
	file := &recordFile{RecordFlags: f, name: name}
	err = use(file.entries(record.Read(in, defaults)))
	file.printTotals()
	return cmp.Or(err, f.boards.cmd.Context().Err(), file.err())
}

// entries referees the records that the flags select. Those of other games are
// skipped, unless the file has nothing else.
func (f *recordFile) entries(records iter.Seq2[*record.Record, error]) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		var firstSkipped Entry
		for r, err := range records {
			if f.boards.cmd.Context().Err() != nil {
				return
			}
			f.seen++
			if f.seen < f.number {
				continue
			}
			e := f.entry(r, err)
			if f.number == 0 && f.isOtherGame(e) {
				if f.skipped == 0 {
					firstSkipped = e
				}
				f.skipped++
				continue
			}
			f.report(e)
			if !yield(e) || f.seen == f.number {
				return
			}
		}
		if f.skipped == f.seen && f.seen > 0 {
			f.skipped--
			f.report(firstSkipped)
			yield(firstSkipped)
		}
	}
}

// isOtherGame reports whether an entry is one that a player's mixed download holds beside the wanted games.
func (f *recordFile) isOtherGame(e Entry) bool {
	if e.Record == nil {
		return errors.Is(e.Err, record.ErrOtherGame)
	}
	wanted, _ := game.ParseKind(f.boards.game) // The flags have been checked.
	return e.Record.Format == record.AbstractPlay && f.changed("game") && e.Record.Board.Kind() != wanted
}

// report counts a bad entry, and prints the notes on a good one.
func (f *recordFile) report(e Entry) {
	if e.Err != nil {
		f.bad++
		f.firstBad = cmp.Or(f.firstBad, e.Err)
		return
	}
	for _, note := range e.Record.Notes {
		f.notes++
		if f.notes <= maxNotes {
			printNote(f.boards.cmd, f.name, fmt.Sprintf("the record at line %d: %s", e.Record.Line, note))
		}
	}
}

func (f *recordFile) printTotals() {
	if f.notes > maxNotes {
		printNote(f.boards.cmd, f.name, fmt.Sprintf("and %d more such notes", f.notes-maxNotes))
	}
	if f.skipped > 0 {
		skipped := english.Plural(f.skipped, "record of another game", "records of other games")
		printNote(f.boards.cmd, f.name, "skipped "+skipped)
	}
}

func (f *recordFile) err() error {
	switch {
	case f.seen < f.number:
		return fmt.Errorf("%s: there is no record %d: the last is %d", f.name, f.number, f.seen)
	case f.bad > 1:
		return fmt.Errorf("%s: %d bad records, the first at %w", f.name, f.bad, f.firstBad)
	case f.bad == 1:
		return fmt.Errorf("%s: %w", f.name, f.firstBad)
	}
	return nil
}

// One returns the record of an argument that has only one, or the one that --record picks.
func (f *RecordFlags) One() (Entry, error) {
	var only Entry
	err := f.Read(func(entries iter.Seq[Entry]) error {
		for e := range entries {
			switch {
			case e.Err != nil:
				only = e
				return nil // Read reports it.
			case only.Record != nil:
				return Usagef("there are several records, and %s takes one: pick it with --record N",
					f.boards.cmd.Name())
			}
			only = e
		}
		return nil
	})
	return only, err
}

// open returns the argument's text, and a name for it.
func (f *RecordFlags) open() (io.ReadCloser, string, error) {
	cmd := f.boards.cmd
	arg := cmd.Flags().Arg(0)
	_, missing := os.Stat(arg)
	switch {
	case missing == nil:
	case record.IsLink(arg):
		return io.NopCloser(strings.NewReader(arg)), "the link", nil
	case strings.Contains(arg, "://"):
		return nil, "", Usagef("links are never fetched, and only those to the boards of hexworld.org, " +
			"trmph.com and unlur serve hold a game: download the record and give its file")
	}
	in, err := Open(cmd, arg)
	return in, InputName(arg), err
}
