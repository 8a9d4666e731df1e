package record

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
)

// An sgfTree is what is kept of a game tree: its main line, which is the first variation at each fork.
type sgfTree struct {
	properties []property
	variations int // the others
	charset    charset
}

// A property is one value of an SGF property on the main line.
type property struct {
	offset int
	name   string
	value  []byte // with its escapes
}

func (p property) text() string { return string(bytes.TrimSpace(p.value)) }

func (p property) isMove() bool { return p.name == "B" || p.name == "W" }

var (
	rootProperty = pattern(`^\(\s*;[^;]*?\b(FF|GM|SZ)\[[0-9:]+\]`)
	endOfRoot    = pattern(`\]\s*(\(\s*)?;\s*[BW]\[|\]\s*\)\s*\(\s*;`)
	// Moves or set-up stones, where a game has already closed.
	furtherPlay = pattern(`^[\s)]*(;\s*)*(?i:[BW]|A[BWE]|PL|C)\s*\[`)
)

// rootOf returns about as much of a tree as holds its root, before the tree is scanned.
func rootOf(text []byte) []byte {
	text = prefix(text, 4096)
	if end := endOfRoot().FindIndex(text); end != nil {
		return text[:end[0]+1]
	}
	return text
}

func opensTree(text []byte) bool {
	at := skipSpace(text, 1)
	return at < len(text) && text[0] == '(' && text[at] == ';'
}

// opensRoot reports whether text opens a game and not merely a variation.
func opensRoot(text []byte) bool {
	return opensTree(text) && rootProperty().Match(prefix(text, 1024))
}

func findTree(text []byte, opens func([]byte) bool) int {
	for at, c := range text {
		if c == '(' && opens(text[at:]) {
			return at
		}
	}
	return -1
}

func findSGF(text []byte) int  { return findTree(text, opensTree) }
func findRoot(text []byte) int { return findTree(text, opensRoot) }

// An sgfScanner checks the syntax of a game tree.
type sgfScanner struct {
	sgfTree
	text     []byte
	at       int
	node     int  // the root is 1
	mainLine bool // no variation has closed yet
	escapes  bool // the writer is not Little Golem, which escapes nothing
}

var (
	errNotClosed = errors.New("the game is cut short: its closing ) is missing")
	errEarlyEnd  = errors.New("the game goes on after a closing ): that ) is one too many, or a ( is missing")
)

// scanSGF returns the tree that opens text, and its length. A broken tree reaches up to the next game.
func scanSGF(text []byte) (sgfTree, int, error) {
	s, err := scanIn(charset{}, text)
	// A file that has been saved again as UTF-8 keeps its old CA, so UTF-8 comes first.
	if !utf8.Valid(text[:s.at]) {
		var declared charset
		declared, err = declaredCharset(text)
		if err == nil {
			s, err = scanIn(declared, text)
		}
	}
	if err == nil {
		return s.sgfTree, s.at, nil
	}
	from := min(max(s.at, 1), len(text))
	end := len(text)
	if next := findRoot(text[from:]); next >= 0 {
		end = from + next
	}
	if errors.Is(err, errNotClosed) {
		return sgfTree{}, end, err
	}
	return sgfTree{}, end, &placedError{from, err}
}

func scanIn(c charset, text []byte) (*sgfScanner, error) {
	firstGame, _, _ := bytes.Cut(prefix(text, 4096), []byte("])"))
	s := &sgfScanner{text: text, mainLine: true}
	s.charset, s.properties = c, make([]property, 0, 16+bytes.Count(firstGame, []byte("[")))
	s.escapes = bytes.Contains(firstGame, []byte("GM[")) || bytes.Contains(firstGame, []byte("AP["))
	if err := s.tree(); err != nil {
		return s, err
	}
	if furtherPlay().Match(prefix(text[s.at:], 256)) {
		return s, errEarlyEnd
	}
	return s, nil
}

func (s *sgfScanner) tree() error {
	depth, justClosed := 0, false
	for {
		s.at = skipSpace(s.text, s.at)
		if s.at == len(s.text) {
			return errNotClosed
		}
		c := s.text[s.at]
		startsProperty := isUpper(c) || isLower(c)
		switch {
		case justClosed && (c == ';' || startsProperty):
			return errEarlyEnd
		case c == '(':
			if depth > 0 && opensRoot(s.text[s.at:]) {
				return errNotClosed
			}
			if depth == MaxDepth {
				return errTooDeep
			}
			if justClosed {
				s.variations++
			}
			depth++
			s.at++
		case c == ')':
			depth--
			s.at++
			s.mainLine = false
			if depth == 0 {
				return nil
			}
		case c == ';':
			s.at++
			s.node++
		case startsProperty:
			if err := s.property(); err != nil {
				return err
			}
		default:
			return fmt.Errorf("unexpected %q in the SGF", s.text[s.at:s.at+1])
		}
		justClosed = c == ')'
	}
}

func (s *sgfScanner) property() error {
	start := s.at
	for s.at < len(s.text) && (isUpper(s.text[s.at]) || isLower(s.text[s.at]) || isDigit(s.text[s.at])) {
		s.at++
	}
	p := property{name: propertyName(s.text[start:s.at])}
	values := 0
	for s.atValue() {
		p.offset = s.at + 1
		if !s.closeName(p.name) && !s.closeValue() {
			return errNotClosed
		}
		p.value = s.text[p.offset : s.at-1]
		values++
		if err := s.keep(p, values); err != nil {
			return err
		}
	}
	switch {
	case values > 0:
		return nil
	case s.at == len(s.text) || s.text[s.at] == '(':
		return errNotClosed
	}
	return fmt.Errorf("the property %.20s has no value", p.name)
}

// atValue moves past spaces, and reports whether a value opens there.
func (s *sgfScanner) atValue() bool {
	s.at = skipSpace(s.text, s.at)
	return s.at < len(s.text) && s.text[s.at] == '['
}

// keep checks the nth value of a property, and keeps it if the reader needs it.
func (s *sgfScanner) keep(p property, nth int) error {
	switch {
	case !s.mainLine:
		return nil
	case p.isMove() && nth > 1:
		return fmt.Errorf("the move %s has more than one value", p.name)
	case swallowsProperty(p.value):
		return fmt.Errorf("the value of %.20s runs on into the next property: its ] is missing, "+
			"or CA does not name the file's character set", p.name)
	case len(s.properties) > 16*MaxSteps:
		return errTooMany
	case s.node == 1 || p.isMove() ||
		slices.Contains([]string{"AB", "AW", "AE", "PL", "GM", "SZ", "RU", "RE", "PB", "PW"}, p.name):
		s.properties = append(s.properties, p)
	}
	return nil
}

// propertyName drops the lower-case letters of FF[3] names such as AddBlack.
// A name without capitals was typed in the wrong case.
func propertyName(word []byte) string {
	if len(word) == 1 && isUpper(word[0]) {
		return string(word) // One byte needs no allocation.
	}
	if !slices.ContainsFunc(word, isUpper) {
		return string(bytes.ToUpper(word))
	}
	if slices.ContainsFunc(word, isLower) {
		word = slices.DeleteFunc(slices.Clone(word), isLower)
	}
	return string(word)
}
