package maps

import (
	"slices"
	"strings"
	"unicode"
)

// A side is one of the four marked sets. Its number is twice its colour, plus one for the far end.
type side int

const numSides = 4

var sideNames = []string{"north", "south", "west", "east", "top", "bottom", "left", "right"}

func (s side) String() string { return sideNames[s] }

func parseSide(name string) (side, bool) {
	i := slices.Index(sideNames, strings.ToLower(name))
	return side(i % numSides), i >= 0
}

// A group is some nodes of a DOT file. Each is a vertex or a side.
type group struct {
	vertices mask
	sides    [numSides]bool
}

func (g *group) add(more group) {
	g.vertices |= more.vertices
	for s, has := range more.sides {
		g.sides[s] = g.sides[s] || has
	}
}

// A builder makes a graph of the nodes, edges and attributes that the parser finds.
type builder struct {
	graph Graph
	// The first node that is a side, and whether any node has the attribute side.
	sideNode      *token
	sideAttribute bool
}

func (b *builder) end(s side) *mask { return &b.graph.ends[s/2][s%2] }

// node returns the node with the given name. A new vertex is put on the default sides, if there are any.
func (b *builder) node(name token, defaultSide *token) (group, error) {
	g := &b.graph
	if s, isSide := parseSide(name.text); isSide {
		if b.sideNode == nil {
			b.sideNode = new(name)
		}
		var nodes group
		nodes.sides[s] = true
		return nodes, nil
	}
	if v := slices.Index(g.names, name.text); v >= 0 {
		return group{vertices: vertex(v).Mask()}, nil
	}
	if err := checkName(name); err != nil {
		return group{}, err
	}
	if len(g.names) == MaxVertices {
		return group{}, name.errorf("the vertex %s is past the limit of %d vertices", name, MaxVertices)
	}
	added := vertex(len(g.names)).Mask()
	g.names = append(g.names, name.text)
	return group{vertices: added}, b.mark(added, defaultSide)
}

func checkName(name token) error {
	text := name.text
	if strings.ContainsRune(text, unicode.ReplacementChar) {
		return name.errorf("the name %.40q is not UTF-8: save the file as UTF-8", strings.ToValidUTF8(text, "?"))
	}
	if strings.TrimSpace(text) != text || text == "" || text == "-" || strings.Contains(text, ",") ||
		strings.ContainsFunc(text, unicode.IsControl) {
		return name.errorf("the name %s cannot stand in a list: it is blank or -, or has a comma, "+
			"a control character or an outer space", name)
	}
	if r, found := mistypedSyntax(text); found && name.kind == bareID {
		return name.errorf("DOT would take %q (%[1]U) for a name, or part of one: write an edge as --, "+
			"and put a name with such a character in straight double quotes", r)
	}
	return nil
}

// mistypedSyntax returns a character that DOT counts as a letter, but that word
// processors and other keyboards put for its syntax: a dash, an arrow, a curly
// quote, a wide semicolon and the like, or one that cannot be seen.
func mistypedSyntax(name string) (r rune, found bool) {
	runes := []rune(name)
	for i, r := range runes {
		insideWord := i > 0 && i < len(runes)-1
		if r <= unicode.MaxASCII || insideWord && strings.ContainsRune("‘’·\u200c\u200d", r) {
			continue
		}
		arrowOrLine := r >= '←' && r <= '⇿' || r >= '─' && r <= '╿' || r >= '➔' && r <= '➿'
		if arrowOrLine || unicode.In(r, unicode.Punct, unicode.Sm, unicode.Cf) {
			return r, true
		}
	}
	return 0, false
}

// link joins two groups. It ignores a loop, and an edge between two sides, which only shapes a drawing.
func (b *builder) link(first, second group) {
	for _, pair := range [2][2]group{{first, second}, {second, first}} {
		from, to := pair[0], pair[1]
		for v := range from.vertices.All() {
			b.graph.around[v] |= to.vertices &^ v.Mask()
		}
		for s, has := range from.sides {
			if has {
				*b.end(side(s)) |= to.vertices
			}
		}
	}
}

// mark puts vertices on the sides that a value of the attribute names, unless it
// is nil. As with any attribute in DOT, a later value replaces an earlier one.
func (b *builder) mark(vertices mask, value *token) error {
	if value == nil {
		return nil
	}
	b.sideAttribute = true
	for s := range side(numSides) {
		*b.end(s) &^= vertices
	}
	for name := range strings.FieldsFuncSeq(value.text,
		func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }) {
		s, isSide := parseSide(name)
		if !isSide {
			return value.errorf("unknown side %.40q: use north, south, west or east", name)
		}
		*b.end(s) |= vertices
	}
	return nil
}

// checkSides returns an error unless the finished graph has four sides, marked in one way.
func (b *builder) checkSides(closing token) error {
	if b.sideAttribute && b.sideNode != nil {
		return b.sideNode.errorf("the node %s is named like a side, but the file marks sides by attribute: "+
			"rename it, or mark them in one way", b.sideNode.text)
	}
	for s := range side(numSides) {
		if *b.end(s) == 0 {
			return closing.errorf(
				"the graph ends with no vertex on the %s side: mark one as in a [side=%[1]s], or %[1]s -- a", s)
		}
	}
	return nil
}
