package db

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strconv"
	"strings"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/tt"
)

// This file is the export format of docs/formats.md.

// exportFormat is that of every row that is written. Rows of format 1 have the same columns.
const exportFormat = 2

// summedColumns are those that the checksum covers.
func summedColumns() []string {
	return []string{
		"format", "game", "size", "rules", "black", "white", "to_move", "winner", "best_move", "zone", "nodes",
	}
}

func exportColumns() []string { return append(summedColumns(), "checksum") }

// exportValues returns a record's row.
func exportValues(p game.Position, r tt.Record) table.Values {
	b := p.Board
	values := table.Values{
		"format":    table.Int(exportFormat),
		"game":      table.Verbatim(b.Kind().String()),
		"size":      table.Verbatim(b.Size()),
		"rules":     table.Verbatim(b.Rules().String()),
		"winner":    table.Verbatim(r.Winner.String()),
		"best_move": table.Cell(b, r.Move),
		"zone":      table.Cells(b, r.Zone),
		"nodes":     table.Int(r.Nodes),
	}
	values.AddPosition(p)
	if r.Zone == b.Cells() {
		values["zone"] = table.List([]string{"all"})
	}
	values["checksum"] = table.Verbatim(checksum(exportFormat, p, r))
	cli.MarkImported(values, r.Basis)
	return values
}

// checksum sums the fields of a record's row, in the order of [summedColumns] and with "-" for no cell.
// That spelling is part of the format, however a table prints the row.
func checksum(format int, p game.Position, r tt.Record) string {
	b, zone := p.Board, "all"
	if r.Zone != b.Cells() {
		zone = b.FormatCells(r.Zone)
	}
	return sum([]string{
		strconv.Itoa(format), b.Kind().String(), b.Size(), b.Rules().String(),
		b.FormatCells(p.Stones[game.Black]), b.FormatCells(p.Stones[game.White]), p.ToMove.String(),
		r.Winner.String(), b.Name(r.Move), zone, strconv.FormatInt(int64(r.Nodes), 10),
	})
}

// matchesChecksum tries a row's fields as they stand, which is quick, and then as an export would spell them.
func matchesChecksum(field table.Fields, format int, p game.Position, r tt.Record) bool {
	stated, fields := strings.ToLower(field("checksum")), summedColumns()
	for i, column := range fields {
		fields[i] = cmp.Or(field(column), "-")
	}
	return stated == sum(fields) || stated == checksum(format, p, r)
}

func sum(fields []string) string {
	// The letter keeps a spreadsheet from taking the checksum for a number.
	return fmt.Sprintf("x%08x", crc32.ChecksumIEEE([]byte(strings.Join(fields, "\t"))))
}

// readExport calls use for each record of an export.
func readExport(in io.Reader, use func(game.Position, tt.Record) error) error {
	columns := table.Columns{Required: []string{"format"}, Optional: append(exportColumns(), "source")}
	return table.ReadEach(in, columns, func(field table.Fields) error {
		p, r, err := parseRow(field)
		if err != nil {
			return err
		}
		return use(p, r)
	})
}

func parseRow(field table.Fields) (game.Position, tt.Record, error) {
	format, err := parseFormat(field("format"))
	if err != nil {
		return game.Position{}, tt.Record{}, err
	}
	p, err := cli.ParsePosition(field("game"), field("size"), field("rules"),
		field("black"), field("white"), field("to_move"))
	if err != nil {
		return p, tt.Record{}, err
	}
	r, err := parseRecord(p.Board, field)
	if err != nil {
		return p, r, err
	}
	r.Basis = basis.Proved.ImportedIf(strings.EqualFold(field("source"), cli.Imported))
	if !matchesChecksum(field, format, p, r) {
		return p, r, errors.New("the row does not match its checksum")
	}
	if err := r.Validate(p); err != nil {
		return p, r, fmt.Errorf("%w: %w", errImpossible, err)
	}
	return p, r, nil
}

func parseFormat(text string) (int, error) {
	format, err := strconv.Atoi(text)
	switch {
	case err != nil || format < 1:
		return 0, fmt.Errorf("%.40q is not the number of a format", text)
	case format > exportFormat:
		return 0, fmt.Errorf("%w: the row has format %d, and this version reads up to format %d",
			tt.ErrNewer, format, exportFormat)
	}
	return format, nil
}

func parseRecord(b *game.Board, field table.Fields) (tt.Record, error) {
	winner, winnerErr := game.ParseOutcome(field("winner"))
	move, moveErr := parseMove(b, field("best_move"))
	zone, zoneErr := parseZone(b, field("zone"))
	nodes, nodesErr := strconv.ParseUint(field("nodes"), 10, 64)
	if nodesErr != nil {
		nodesErr = fmt.Errorf("%.40q is not a number of nodes", field("nodes"))
	}
	return tt.Record{Winner: winner, Move: move, Zone: zone, Nodes: nodes},
		errors.Join(winnerErr, moveErr, zoneErr, nodesErr)
}

func parseMove(b *game.Board, text string) (game.Cell, error) {
	cells, err := b.ParseCells(text)
	if err == nil && cells.Len() > 1 {
		err = fmt.Errorf("the best move %.40q is more than one cell", text)
	}
	return cells.First(), err
}

func parseZone(b *game.Board, text string) (game.Set, error) {
	if strings.EqualFold(text, "all") {
		return b.Cells(), nil
	}
	return b.ParseCells(text)
}
