package journal

import (
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/game/basis"
)

// The first field of a line is its kind, and the last is its checksum.
const (
	noteKind  = "note"
	gameKind  = "game"
	entryKind = "result"
	// entryFields are those between the two.
	entryFields = 12
)

func sealed(kind string, fields ...string) string {
	text := kind + "\t" + strings.Join(fields, "\t")
	return fmt.Sprintf("%s\t%08x\n", text, crc32.ChecksumIEEE([]byte(text)))
}

func noteLine(text string) string { return sealed(noteKind, text) }

func entryLine(p game.Position, e Entry) string {
	b, source := p.Board, "proved"
	switch {
	case e.Basis.IsImported(), e.Winner != game.Unknown && e.Basis != basis.Proved:
		source = cli.Imported
	case e.Copied:
		source = "copied"
	}
	return sealed(entryKind, b.Kind().String(), b.Size(), b.Rules().String(),
		b.FormatCells(p.Stones[game.Black]), b.FormatCells(p.Stones[game.White]), p.ToMove.String(),
		e.Winner.String(), b.Name(e.Move), fmt.Sprint(e.Nodes),
		fmt.Sprint(int64(e.Budget)), strconv.Itoa(e.Split), source)
}

// readLine takes in a line, if it is intact.
func (j *Journal) readLine(line string) {
	line = strings.TrimRight(line, "\r\n")
	fields := strings.Split(line, "\t")
	if len(fields) < 3 {
		return
	}
	kind, fields := fields[0], fields[1:len(fields)-1]
	switch {
	case sealed(kind, fields...) != line+"\n":
	case kind == noteKind:
		j.Notes = append(j.Notes, fields[0])
	case kind == gameKind && len(fields) == 2:
		j.games[fields[0]] = fields[1]
	case kind == entryKind && len(fields) == entryFields:
		if p, e, err := parseEntry(fields); err == nil {
			j.Entries[p] = e
		}
	}
}

func parseEntry(fields []string) (p game.Position, e Entry, err error) {
	if p, err = cli.ParsePosition(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]); err != nil {
		return p, e, err
	}
	winner, winnerErr := game.ParseOutcome(fields[6])
	move, moveErr := p.Board.ParseCells(fields[7])
	_, numbersErr := fmt.Sscan(strings.Join(fields[8:11], " "), &e.Nodes, &e.Budget, &e.Split)
	e.Winner, e.Move, e.Copied = winner, move.First(), fields[11] == "copied"
	e.Basis = basis.ProvedIf(winner != game.Unknown).ImportedIf(fields[11] == cli.Imported)
	return p, e, errors.Join(winnerErr, moveErr, numbersErr)
}
