package maps

import (
	"errors"
	"io"
	"strings"

	"unlur/internal/textfile"
)

// The limits of [Read]: the length of a file, and the depth of subgraphs within subgraphs.
const (
	MaxFileBytes = 1 << 20
	MaxNesting   = 1000
)

// Read reads an undirected graph in Graphviz DOT. A file marks the sides in one of two ways:
//
//	a [side="north,west"]   // the vertex a lies on these sides
//	north -- {a b}          // a node with a side's name is that side, and takes no stone
//
// An error names the line.
func Read(in io.Reader) (*Graph, error) {
	text, err := textfile.ReadAll(in, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "\u00a0", " ")
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("line 1: the file is empty")
	}
	p := parser{scanner: scanner{rest: text, line: 1}}
	p.advance()
	p.file()
	if p.err != nil {
		return nil, p.err
	}
	return &p.builder.graph, nil
}

// A parser reads DOT by recursive descent, with one method for each rule of the
// grammar. After its first error it sees only the end of the file, so every rule returns.
//
// Gonum's parser does not serve here. It refuses lists of nodes and joined strings,
// which Graphviz reads, has no bound on nesting, and its tree has no line numbers.
type parser struct {
	scanner scanner
	next    token
	builder builder
	err     error
}

// A scope is the graph or a subgraph. One that is named again within the same
// parent is the same one, with its nodes and its own defaults.
type scope struct {
	nodes     group
	subgraphs map[string]*scope
	depth     int
	// The values of node [side=...]: the scope's own, and the one in force where it was last opened.
	ownSide, inheritedSide *token
}

// defaultSide returns the value of side that a new node gets, or nil.
func (s *scope) defaultSide() *token {
	if s.ownSide != nil {
		return s.ownSide
	}
	return s.inheritedSide
}

// open returns the subgraph with the given name, or a new one for nil.
func (s *scope) open(name *token) *scope {
	child := &scope{depth: s.depth + 1}
	if name != nil {
		if s.subgraphs == nil {
			s.subgraphs = map[string]*scope{}
		}
		if known := s.subgraphs[name.text]; known != nil {
			child = known
		}
		s.subgraphs[name.text] = child
	}
	child.inheritedSide = s.defaultSide()
	return child
}

// check ends the reading if err is not nil.
func (p *parser) check(err error) {
	if err != nil && p.err == nil {
		p.err, p.next = err, token{kind: endOfFile}
	}
}

// advance returns the next token, and moves past it.
func (p *parser) advance() token {
	current := p.next
	if p.err == nil {
		next, err := p.scanner.scan()
		p.next = next
		p.check(err)
	}
	return current
}

// skip moves past the next token if it is the given symbol.
func (p *parser) skip(symbol string) {
	if p.next.is(symbol) {
		p.advance()
	}
}

func (p *parser) expect(symbol string) token {
	if !p.next.is(symbol) {
		p.unexpected(symbol)
	}
	return p.advance()
}

func (p *parser) unexpected(wanted string) {
	p.check(p.next.errorf("not valid DOT: expected %s, and found %s", wanted, p.next))
}

// file: [strict] graph [ID] body
func (p *parser) file() {
	p.skip("strict")
	if p.next.is("digraph") {
		p.check(p.next.errorf("the graph is directed: write graph and --, not digraph and ->"))
	}
	p.expect("graph")
	if p.next.isID() {
		p.id()
	}
	closing := p.body(new(scope))
	if p.next.is("strict") || p.next.is("graph") || p.next.is("digraph") {
		p.check(closing.errorf("a second graph follows the one that ends here: keep one in a file"))
	}
	if p.next.kind != endOfFile {
		p.unexpected("the end of the file")
	}
	p.check(p.builder.checkSides(closing))
}

// body: '{' (statement [';'])* '}'
func (p *parser) body(s *scope) (closing token) {
	if s.depth > MaxNesting {
		p.check(p.next.errorf("the subgraphs are nested deeper than the limit of %d", MaxNesting))
	}
	p.expect("{")
	for !p.next.is("}") && p.next.kind != endOfFile {
		p.statement(s)
		p.skip(";")
	}
	return p.expect("}")
}

// statement: (graph | node | edge) attributes | ID '=' ID | operand ('--' operand)* [attributes]
func (p *parser) statement(s *scope) {
	switch {
	case p.next.is("graph") || p.next.is("node") || p.next.is("edge"):
		keyword := p.advance()
		if !p.next.is("[") {
			p.unexpected("[ after the keyword " + keyword.text)
		}
		side := p.attributes()
		if side != nil && keyword.is("node") {
			s.ownSide = side
		}
	case p.next.isID():
		first := p.id()
		if p.next.is("=") {
			p.advance()
			p.id()
			return
		}
		nodes := p.nodeList(s, first)
		if p.atEdge() {
			p.edges(s, nodes)
			return
		}
		p.check(p.builder.mark(nodes.vertices, p.attributes()))
	default:
		nodes := p.subgraph(s)
		if p.atEdge() {
			p.edges(s, nodes)
			return
		}
		side := p.attributes()
		if side != nil {
			p.check(side.errorf("attributes after a subgraph do not reach its nodes: write a, b [side=...]"))
		}
	}
}

func (p *parser) atEdge() bool { return p.next.is("--") || p.next.is("->") }

// edges: ('--' operand)+ [attributes]
//
// As in Graphviz, a subgraph stands for the nodes that it has at the end of the statement.
func (p *parser) edges(s *scope, first *group) {
	operands := []*group{first}
	for p.atEdge() {
		if p.next.is("->") {
			p.check(p.next.errorf("the edge is directed: write --, not ->"))
		}
		p.advance()
		if p.next.isID() {
			operands = append(operands, p.nodeList(s, p.id()))
		} else {
			operands = append(operands, p.subgraph(s))
		}
	}
	p.attributes()
	for i := 1; i < len(operands); i++ {
		p.builder.link(*operands[i-1], *operands[i])
	}
}

// nodeList: ID [port] (',' ID [port])*, of which the first ID has been read.
func (p *parser) nodeList(s *scope, name token) *group {
	nodes := new(group)
	for p.err == nil {
		node, err := p.builder.node(name, s.defaultSide())
		p.check(err)
		nodes.add(node)
		p.port()
		if !p.next.is(",") {
			break
		}
		p.advance()
		if p.next.is("}") { // Graphviz refuses {a, b,}, but it can mean only one thing
			break
		}
		name = p.id()
	}
	s.nodes.add(*nodes)
	return nodes
}

// port: [':' ID [':' ID]], which only shapes a drawing.
func (p *parser) port() {
	for range 2 {
		if p.next.is(":") {
			p.advance()
			p.id()
		}
	}
}

// subgraph: [subgraph [ID]] body
func (p *parser) subgraph(parent *scope) *group {
	var name *token
	if p.next.is("subgraph") {
		p.advance()
		if p.next.isID() {
			name = new(p.id())
		}
	} else if !p.next.is("{") {
		p.unexpected("a name or a subgraph")
	}
	s := parent.open(name)
	p.body(s)
	parent.nodes.add(s.nodes)
	return &s.nodes
}

// attributes: ('[' (ID '=' ID [';' | ','])* ']')*
//
// It returns the last value of side, or nil.
func (p *parser) attributes() (side *token) {
	for p.next.is("[") {
		p.advance()
		for p.next.isID() {
			key := p.id()
			p.expect("=")
			value := p.id()
			if strings.EqualFold(key.text, "side") {
				side = &value
			}
			if p.next.is(";") || p.next.is(",") {
				p.advance()
			}
		}
		p.expect("]")
	}
	return side
}

// id: a bare ID, or quoted ones joined by '+'.
func (p *parser) id() token {
	if !p.next.isID() {
		p.unexpected("a name")
	}
	id := p.advance()
	parts := []string{id.text}
	for id.kind == quotedID && p.next.is("+") {
		p.advance()
		if p.next.kind != quotedID {
			p.unexpected("a string in double quotes")
		}
		parts = append(parts, p.advance().text)
	}
	id.text = strings.Join(parts, "")
	return id
}
