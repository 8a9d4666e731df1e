// Package hexwiki reads the markup in which HexWiki draws boards: the tag
// <hexboard size="3x4" contents="R c1"/> and the older <hex>R3 C4 Rc1</hex>.
//
// It says what the picture shows. Whether that is a position or a template is
// for the caller to decide.
package hexwiki

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// maxSide is the most rows or columns that the wiki draws.
const maxSide = 26

// A Stone is what a cell holds. Red joins top to bottom, and Blue left to right.
type Stone uint8

// The contents of a cell.
const (
	Empty Stone = iota
	Red
	Blue
)

// A Cell is one cell of a picture.
type Cell struct {
	Stone Stone
	// Label is a move number, a letter or a sign such as * or +.
	Label          string
	Shaded, Hidden bool
}

// Edges says which of the board's edges are drawn.
type Edges struct{ Top, Bottom, Left, Right bool }

// A Picture is the board that one tag draws.
type Picture struct {
	// Cells is indexed by row and then by column. Cells[0][0] is a1, at the top left.
	Cells [][]Cell
	Edges Edges
}

var (
	tagStart = regexp.MustCompile(`(?i)<hexboard[\s/>]|<hex>`)
	newTag   = regexp.MustCompile(
		`(?i)^<hexboard((?:\s+[a-z]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>/]+))*)\s*(?:/>|>\s*</hexboard>)`)
	oldTag    = regexp.MustCompile(`(?i)^<hex>([^<]*)</hex>`)
	attribute = regexp.MustCompile(`(?i)([a-z]+)\s*=\s*("[^"]*"|'[^']*'|\S+)`)
)

// Find returns the offset of the first tag in text, or -1.
func Find(text []byte) int {
	if at := tagStart.FindIndex(text); at != nil {
		return at[0]
	}
	return -1
}

// Parse reads the tag with which text starts. It also returns the tag's length,
// which for a tag that does not close reaches up to the next.
func Parse(text []byte) (Picture, int, error) {
	if match := newTag.FindSubmatch(text); match != nil {
		p, err := parseAttributes(string(match[1]))
		return p, len(match[0]), err
	}
	if match := oldTag.FindSubmatch(text); match != nil {
		p, err := parseCommands(string(match[1]))
		return p, len(match[0]), err
	}
	length := len(text)
	if next := Find(text[min(1, length):]); next >= 0 {
		length = next + 1
	}
	return Picture{}, length,
		errors.New(`HexWiki's tag is damaged: it has the form <hexboard size="3x4" contents="R c1"/>`)
}

func newPicture(rows, columns int) (Picture, error) {
	if min(rows, columns) < 1 || max(rows, columns) > maxSide {
		return Picture{}, fmt.Errorf("a board of HexWiki has 1 to %d rows and columns, not %d and %d",
			maxSide, rows, columns)
	}
	p := Picture{Cells: make([][]Cell, rows), Edges: Edges{true, true, true, true}}
	for y := range p.Cells {
		p.Cells[y] = make([]Cell, columns)
	}
	return p, nil
}

func parseAttributes(text string) (Picture, error) {
	values := map[string]string{}
	for _, match := range attribute.FindAllStringSubmatch(text, -1) {
		name := strings.ToLower(match[1])
		if !slices.Contains([]string{"size", "contents", "visible", "edges", "coords", "float", "scale"}, name) {
			return Picture{}, fmt.Errorf("unknown attribute %.20s in HexWiki's tag", name)
		}
		if _, twice := values[name]; twice {
			return Picture{}, fmt.Errorf("HexWiki's tag has the attribute %s twice", name)
		}
		values[name] = strings.Trim(match[2], `"'`)
	}
	p, err := parseSize(values["size"])
	if err != nil {
		return Picture{}, err
	}
	if edges, given := values["edges"]; given {
		p.Edges, err = parseEdges(edges)
		if err != nil {
			return Picture{}, err
		}
	}
	if visible, given := values["visible"]; given {
		if err := p.showOnly(visible); err != nil {
			return Picture{}, fmt.Errorf("visible: %w", err)
		}
	}
	if err := p.fill(values["contents"]); err != nil {
		return Picture{}, fmt.Errorf("contents: %w", err)
	}
	return p, nil
}

// parseSize reads ROWSxCOLUMNS, which is the other way round from the program's own sizes.
func parseSize(size string) (Picture, error) {
	first, second, oblong := strings.Cut(strings.ToLower(size), "x")
	if !oblong {
		second = first
	}
	rows, badRows := strconv.Atoi(strings.TrimSpace(first))
	columns, badColumns := strconv.Atoi(strings.TrimSpace(second))
	if badRows != nil || badColumns != nil {
		return Picture{}, fmt.Errorf(`HexWiki's tag has the size %.20q, where one such as "3x4" belongs`, size)
	}
	return newPicture(rows, columns)
}

func parseEdges(list string) (Edges, error) {
	var e Edges
	for _, word := range strings.Fields(strings.ToLower(strings.ReplaceAll(list, ",", " "))) {
		switch word {
		case "top":
			e.Top = true
		case "bottom":
			e.Bottom = true
		case "left":
			e.Left = true
		case "right":
			e.Right = true
		case "all", "show":
			e = Edges{true, true, true, true}
		case "none", "hide":
		default:
			return e, fmt.Errorf("unknown edge %.20q: use top, bottom, left, right, all or none", word)
		}
	}
	return e, nil
}

// showOnly hides the cells that a list leaves out.
func (p Picture) showOnly(list string) error {
	s := newScanner(p, list)
	shown, err := s.list()
	if err != nil {
		return err
	}
	if s.peek() != "" {
		return s.unexpected()
	}
	for at := range p.all() {
		p.Cells[at.y][at.x].Hidden = !shown[at]
	}
	return nil
}

// fill reads contents such as "R a1 1:b2 B c1 E *:c2 S area(a1,a3,c1)". Each
// capital says what the cells after it get. After S a label is the shade's colour.
func (p Picture) fill(contents string) error {
	s, mode := newScanner(p, contents), ""
	for s.peek() != "" {
		label, labelled := strings.CutSuffix(s.peek(), ":")
		if labelled {
			s.take()
		} else if slices.Contains([]string{"R", "B", "E", "S"}, s.peek()) {
			mode = s.take()
			continue
		}
		if mode == "" {
			return errors.New("one of R, B, E and S must come before the cells")
		}
		cells, err := s.difference()
		if err != nil {
			return err
		}
		for at := range cells {
			cell := &p.Cells[at.y][at.x]
			if mode == "S" {
				cell.Shaded = true
				continue
			}
			cell.Stone, cell.Label = map[string]Stone{"R": Red, "B": Blue, "E": Empty}[mode], ""
			if labelled {
				cell.Label = label
			}
		}
	}
	return nil
}
