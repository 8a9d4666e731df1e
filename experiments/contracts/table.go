package contracts

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
)

// Read reads a table of results, as CSV, TSV or JSON, plain or compressed by gzip. It needs the
// columns size, contract and winner, or in place of contract those of a position. Each contract comes
// back canonical, with its moves mapped to match. Rows that are not of a contract are left out, such
// as a batch's rows of Hex. An input that is [table.Noting] is told how many. A row that does not match
// its checksum counts as imported.
func Read(in io.Reader) ([]Row, error) {
	var all []Row
	err := ReadEach(in, func(r Row) error {
		all = append(all, r)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return all, nil
}

// ReadEach is [Read] in constant memory: it calls use for each row. It stops at the
// first error, that of use included, and adds the line to it.
func ReadEach(in io.Reader, use func(Row) error) error {
	rows, err := table.NewReader(in, table.Columns{
		Required: []string{"size", "winner"},
		Optional: []string{
			"contract", "format", "game", "rules", "best_move", "winning_moves", "unknown_moves", "nodes", "seconds",
			"lemmas", "source", "checksum", "black", "white", "to_move", "phase", "drawing_moves", "error",
		},
	})
	if err != nil {
		return err
	}
	others := 0
	for record := range rows.All() {
		row, err := rowOf(record)
		if errors.Is(err, errNoContract) {
			others++
			continue
		}
		if err == nil {
			err = use(row)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", record.Line, err)
		}
	}
	if noting, ok := in.(table.Noting); ok && others > 0 {
		noting.Note("left out " + english.Plural(others, "row that is", "rows that are") + " not of a contract")
	}
	return rows.Err()
}

var errNoContract = errors.New("the row is not of a contract")

func rowOf(record table.Record) (Row, error) {
	switch {
	case record.Get("error") != "":
		return Row{}, errNoContract
	case record.Err != nil:
		return Row{}, record.Err
	case !record.Has("contract") && !record.Has("black"):
		return Row{}, errors.New("the table lacks the column contract")
	}
	field := func(column string) string {
		switch {
		case column == "contract" && !record.Has(column):
			return record.Get("black")
		case (column == "format" || column == "checksum") && !record.Has("contract"):
			return "" // Those are a certificate's or an export's.
		case strings.HasSuffix(column, "_moves") && record.Has("drawing_moves"): // a seat's moves, and not White's
			return ""
		}
		return record.Get(column)
	}
	b, err := parseBoard(field)
	if err != nil {
		return Row{}, err
	}
	if !b.HasContract() || !record.Has("contract") && !holdsContract(b, record) {
		return Row{}, errNoContract
	}
	return parseRow(b, field)
}

// holdsContract reports whether the position in a row is a legal contract just after the pass.
func holdsContract(b *game.Board, record table.Record) bool {
	toMove, badColour := game.ParseColour(record.Get("to_move"))
	p, badStones := b.ParsePosition(record.Get("black"), record.Get("white"), toMove)
	contract, illegal := b.Contract(p.Stones[game.Black])
	resigned := record.Get("phase") == "over"
	return errors.Join(badColour, badStones, illegal) == nil && p == contract && !resigned
}

func parseRow(b *game.Board, field table.Fields) (r Row, err error) {
	var stones, best game.Set
	r.AllMoves = field("winning_moves") != ""
	for _, list := range []struct {
		column string
		cells  *game.Set
	}{
		{"contract", &stones}, {"best_move", &best}, {"winning_moves", &r.WinningMoves},
		{"unknown_moves", &r.UnknownMoves},
	} {
		*list.cells, err = b.ParseCells(field(list.column))
		if err != nil {
			return Row{}, fmt.Errorf("%s: %w", list.column, err)
		}
	}
	r.Class, err = ClassOf(b, stones)
	if err != nil {
		return Row{}, err
	}
	if taken := best.Union(r.WinningMoves).Union(r.UnknownMoves).Intersect(stones); !taken.IsEmpty() {
		return Row{}, fmt.Errorf("the move %s is on a stone of the contract", b.Name(taken.First()))
	}
	r.BestMove = best.First()
	if err := r.parseResult(field); err != nil {
		return Row{}, err
	}
	earlier := r // Stored archives may have checksums that leave the unknown moves out.
	earlier.UnknownMoves = game.Set{}
	checksum := field("checksum")
	r.Intact = checksum != "" &&
		(strings.EqualFold(checksum, r.Checksum()) || strings.EqualFold(checksum, earlier.Checksum()))
	r.Basis = r.Basis.ImportedIf(checksum != "" && !r.Intact)
	r.Checked = r.Intact && r.Lemmas > 0
	if stones == r.Stones() {
		return r, nil
	}
	return r.turnedTo(r.Class, stones), nil
}

// turnedTo returns the row as one of a class, if its moves are those after the given stones of that class.
func (r Row) turnedTo(class Class, stones game.Set) Row {
	_, toClass := game.Position{Board: class.Position.Board, Stones: [2]game.Set{game.Black: stones}}.Canonical()
	r.Class, r.BestMove = class, toClass.Cell(r.BestMove)
	r.WinningMoves, r.UnknownMoves = toClass.Set(r.WinningMoves), toClass.Set(r.UnknownMoves)
	return r
}

// parseResult reads the columns that do not depend on how the board is turned.
func (r *Row) parseResult(field table.Fields) (err error) {
	r.Winner, err = game.ParseOutcome(field("winner"))
	if err != nil {
		return err
	}
	nodes, err := table.ParseCount(field("nodes"))
	if err != nil {
		return fmt.Errorf("nodes: %w", err)
	}
	r.Nodes = uint64(nodes)
	r.Lemmas, err = table.ParseCount(field("lemmas"))
	if err != nil {
		return fmt.Errorf("lemmas: %w", err)
	}
	if text := field("seconds"); text != "" && text != "-" {
		seconds, err := table.ParseDecimal(text)
		if err != nil || seconds < 0 || seconds >= 1e9 {
			return fmt.Errorf("seconds: %.40q is not a time", text)
		}
		r.Elapsed = time.Duration(math.Round(seconds * float64(time.Second)))
	}
	r.Basis = basis.ProvedIf(r.Winner != game.Unknown).ImportedIf(strings.EqualFold(field("source"), "imported"))
	return nil
}

// Checksum returns the text by which an archive shows that a row is as
// its run wrote it. It shows an edit or damage, and is no defence against forgery.
func (r Row) Checksum() string {
	b := r.Position.Board
	fields := fmt.Sprintf("%s %s %s %s %s %s %d %d", b.Size(), b.Rules(), r.Class, r.Winner,
		b.MoveName(game.Place(r.BestMove)), b.FormatCells(r.WinningMoves), r.Nodes, r.Lemmas)
	if !r.UnknownMoves.IsEmpty() {
		fields += " " + b.FormatCells(r.UnknownMoves)
	}
	// The letter keeps a spreadsheet from reading the digits as a number.
	return fmt.Sprintf("x%05x", crc32.ChecksumIEEE([]byte(fields))>>12)
}

func parseBoard(field table.Fields) (*game.Board, error) {
	if format := cmp.Or(field("format"), "1"); table.WithoutZeroFraction(format) != "1" {
		return nil, fmt.Errorf("the table has format %.20q, and this version of unlur reads format 1", format)
	}
	kind, rules := cmp.Or(field("game"), game.Unlur.String()), cmp.Or(field("rules"), game.Standard.String())
	return table.ParseBoard(kind, field("size"), rules)
}
