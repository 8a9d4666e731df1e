package template

import (
	"bytes"
	"fmt"
	"strings"

	"unlur/internal/hexwiki"
)

// hasMarkup reports whether a tag of HexWiki stands outside the comments of a text.
func hasMarkup(text string) bool {
	for line := range strings.Lines(text) {
		beforeComment, _, _ := strings.Cut(line, "#")
		if hexwiki.Find([]byte(beforeComment)) >= 0 {
			return true
		}
	}
	return false
}

// readMarkup reads a template from each tag. What lies between them is the page's prose.
func readMarkup(text string) ([]Template, error) {
	var templates []Template
	rest, line := []byte(text), 1
	for {
		start := hexwiki.Find(rest)
		if start < 0 {
			return templates, refuseRows(rest, line)
		}
		if err := refuseRows(rest[:start], line); err != nil {
			return nil, err
		}
		line += bytes.Count(rest[:start], []byte("\n"))
		picture, length, err := hexwiki.Parse(rest[start:])
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		oldTag := bytes.EqualFold(rest[start:start+len("<hex>")], []byte("<hex>"))
		t, err := fromPicture(picture, oldTag, line)
		if err != nil {
			return nil, err
		}
		templates = append(templates, t)
		line += bytes.Count(rest[start:start+length], []byte("\n"))
		rest = rest[start+length:]
	}
}

// refuseRows returns an error if prose holds a template in rows, which would otherwise be lost.
func refuseRows(prose []byte, firstLine int) error {
	for _, rows := range splitLines(string(prose)) {
		if _, err := fromRows(rows); err == nil {
			return fmt.Errorf("line %d: a template in rows stands beside HexWiki's markup: keep them in separate files",
				firstLine+rows[0].line-1)
		}
	}
	return nil
}

// fromPicture keeps the wiki's names of the cells. The older tag
// cannot hide a cell, and its templates have a star on those outside.
func fromPicture(p hexwiki.Picture, oldTag bool, line int) (Template, error) {
	if !p.Edges.Bottom {
		return Template{}, fmt.Errorf("line %d: the picture has no bottom edge, so it is no edge template", line)
	}
	rows := make([]row, len(p.Cells))
	for y, cells := range p.Cells {
		rows[y].line = line
		for _, cell := range cells {
			if oldTag && cell.Stone == hexwiki.Empty && cell.Label == "*" {
				cell.Hidden = true
			}
			rows[y].cells = append(rows[y].cells, symbolOf(cell))
		}
	}
	return fromRows(rows)
}

func symbolOf(cell hexwiki.Cell) rune {
	switch {
	case cell.Hidden || cell.Stone == hexwiki.Blue:
		return outsideSymbol
	case cell.Stone == hexwiki.Empty:
		return emptySymbol
	case cell.Label == "↑" || cell.Label == "arrow(12)":
		return eachSymbol
	}
	return stoneSymbol
}
