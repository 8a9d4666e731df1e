package record

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"unlur/game"
	"unlur/internal/hexwiki"
)

// wikiColours are the wiki's names. Red starts and joins top to bottom, as Black does.
var wikiColours = [2]string{game.Black: "Red", game.White: "Blue"}

// findWiki returns where the next tag starts, or its heading.
func findWiki(text []byte) int {
	tag := hexwiki.Find(text)
	if tag < 0 {
		return -1
	}
	for at, line := range lines(text[:tag]) {
		if startsCaption(line) {
			return at
		}
	}
	return tag
}

func parseWiki(text []byte, _ Defaults) (*Record, int, error) {
	start := hexwiki.Find(text)
	if start < 0 { // The heading is further from its tag than a record may be long.
		return nil, len(text), errTooLong
	}
	var c caption
	c.readAbove(text[:start])
	picture, length, err := hexwiki.Parse(text[start:])
	end := start + length
	below := text[end:]
	next := hexwiki.Find(below)
	if next >= 0 {
		below = below[:next]
	}
	// The rest of the tag's own line is no empty line.
	if rest := firstLine(below); isBlank(rest) {
		skip := min(len(rest)+1, len(below))
		if strings.HasPrefix(string(prefix(below[len(rest):], 2)), "\r\n") {
			skip++
		}
		below, end = below[skip:], end+skip
	}
	end += c.readBelow(below, end, next >= 0)
	if c.head.err != nil {
		return nil, end, c.head.err
	}
	var r *Record
	if err == nil {
		r, err = readPicture(picture, c)
	}
	if _, placed := errors.AsType[*placedError](err); err != nil && !placed {
		err = &placedError{start, err}
	}
	return r, end, err
}

var errPartOfBoard = errors.New(
	"HexWiki's diagram shows only part of a board: if it is a template, give it to templates check")

func readPicture(picture hexwiki.Picture, c caption) (*Record, error) {
	if picture.Edges != (hexwiki.Edges{Top: true, Bottom: true, Left: true, Right: true}) {
		return nil, errPartOfBoard
	}
	size := fmt.Sprintf("%dx%d", len(picture.Cells[0]), len(picture.Cells))
	b, err := settings{kind: game.Hex.String(), size: size, rules: c.head.rules}.board(Defaults{})
	if err != nil {
		return nil, err
	}
	p := b.Start()
	lastNumber, afterLast := 0, "" // of the stones that show their move numbers
	for y, row := range picture.Cells {
		for x, cell := range row {
			if cell.Hidden {
				return nil, errPartOfBoard
			}
			if cell.Stone == hexwiki.Empty {
				continue
			}
			colour := game.Black
			if cell.Stone == hexwiki.Blue {
				colour = game.White
			}
			p.Stones[colour] = p.Stones[colour].With(b.At(x, y))
			if number, err := strconv.Atoi(cell.Label); err == nil && number > lastNumber {
				lastNumber, afterLast = number, colour.Other().String()
			}
		}
	}
	p.ToMove, err = c.turn(p, afterLast)
	if err != nil {
		return nil, err
	}
	r := FromPosition(p)
	r.Format, r.Notes = HexWiki, c.notes
	return r, nil
}

func (r *Record) encodeWiki() (string, error) {
	if err := r.requireKind(game.Hex); err != nil {
		return "", err
	}
	g, err := r.Game()
	p := g.Position()
	var contents []string
	for c, stones := range p.Stones {
		if !stones.IsEmpty() {
			contents = append(append(contents, wikiColours[c][:1]), r.Board.Names(stones)...)
		}
	}
	columns, rows := r.Board.Dimensions()
	return fmt.Sprintf("<hexboard size=\"%dx%d\" contents=\"%s\"/>\n%s to move\n",
		rows, columns, strings.Join(contents, " "), wikiColours[p.ToMove]), err
}
