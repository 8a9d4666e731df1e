package record

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"unlur/game"
	"unlur/internal/movetext"
)

// resignOutOfTurn is how a move list says that the seat not to move resigned.
const resignOutOfTurn = "resign-out-of-turn"

var (
	moveWords = newVocabulary("pass swap swap-pieces swap-sides resign resigns " + resignOutOfTurn)
	// headingWords are too short to be told from a mistyped move by their length.
	headingWords = newVocabulary("hex size side game move")
	// asideLabels mark moves that were not played.
	asideLabels = newVocabulary(`variation variations variant var alternative alternatively alt better best
		instead or if also threat threatens sideline line analysis comment note hint solution pv`)

	clockTime  = pattern(`\b\d+:\d\d(:\d\d)?\b`)
	whiteFirst = pattern(`^\s*1\s*\.?\s*(\.\.\.|…)`)
)

// words splits a line of a move list, in lower case and without its comment.
// Move numbers become words of digits, however they are punctuated.
func words(line []byte) []string {
	line, _, _ = bytes.Cut(line, []byte("#"))
	return movetext.Separate(strings.FieldsFunc(strings.ToLower(string(line)), func(r rune) bool {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return false
		}
		return unicode.IsSpace(r) || strings.ContainsRune(",;|.:()[]{}\"'`!?…\ufeff\u200b\x1a", r)
	}))
}

// isFiller reports whether a word is a move number, a score such as 1-0, or a dash.
func isFiller(word string) bool {
	return !isLower(word[0]) && strings.Trim(word, "0123456789-–*") == ""
}

func looksLikeMove(word string) bool {
	return len(word) >= 2 && isLower(word[0]) && isDigit(word[1]) || moveWords.has(word)
}

func countMoves(words []string) int {
	n := 0
	for _, word := range words {
		if looksLikeMove(word) {
			n++
		}
	}
	return n
}

// isMoveLine reports whether a line is two or more moves, with nothing else but numbers and a label.
func isMoveLine(line []byte) bool {
	if label, afterLabel, ok := bytes.Cut(line, []byte(":")); ok && countMoves(words(label)) == 0 {
		line = afterLabel
	}
	text := slices.DeleteFunc(words(line), isFiller)
	return len(text) >= 2 && countMoves(text) == len(text)
}

// isTitle reports whether a line is prose. One short word may be a mistyped
// move, and a line with an address in it may be a mistyped link.
func isTitle(line []byte) bool {
	text := slices.DeleteFunc(words(line), isFiller)
	switch {
	case len(text) == 0 || bytes.Contains(line, []byte("://")):
		return false
	case len(text) == 1:
		word := text[0]
		isWord := !strings.ContainsAny(word, "0123456789") && (len(word) > 4 || headingWords.has(word))
		return !looksLikeMove(word) && (isWord || readHeading(line, 0).size != "")
	}
	moves := countMoves(text)
	return moves == 0 || moves == 1 && len(text) > 3 && !looksLikeMove(text[0]) && !looksLikeMove(text[len(text)-1])
}

// parseMove is [game.Board.ParseMove], and faster for a cell.
func parseMove(b *game.Board, word string) (game.Move, error) {
	if word != "" && isDigit(word[len(word)-1]) {
		c, err := b.ParseCell(word)
		return game.Place(c), err
	}
	return b.ParseMove(word)
}

// A listLine is one line of a move list.
type listLine struct {
	heading
	// words are the moves and their numbers. They are nil in a line of prose.
	words []string
	// colour is set by a label such as "White:".
	colour string
	// asides are the side lines and the remarks in brackets.
	asides [][]byte
	// inBrackets and outside say where the moves stand.
	inBrackets, outside bool
	// joined marks three or more moves without spaces.
	joined bool
}

// readListLine splits a line. The moves may follow a label, as in "unlur 4: c3 pass"
// or "moves: c3 pass". The flag says that the game has earlier moves.
func readListLine(line []byte, offset int, begun bool) listLine {
	l := listLine{heading: heading{offset: offset}}
	body, comment, commented := bytes.Cut(line, []byte("#"))
	if bytes.IndexByte(body, ':') >= 0 {
		body = clockTime().ReplaceAll(body, nil)
	}
	if label, rest, ok := bytes.Cut(body, []byte(":")); ok && isLabel(label) && countMoves(words(rest)) > 0 &&
		!isTitle(rest) {
		labelWords := slices.DeleteFunc(words(label), isFiller)
		if begun && slices.ContainsFunc(labelWords, asideLabels.has) {
			return listLine{asides: [][]byte{line}}
		}
		if i := slices.IndexFunc(labelWords, isColour); i >= 0 && len(labelWords) <= 2 && labelWords[0] != "to" {
			l.colour = labelWords[i]
		} else {
			l.heading = readHeading(label, offset)
		}
		body = rest
	} else if isProse(body) {
		return listLine{heading: readHeading(line, offset)}
	}
	if commented { // A comment beside the moves states nothing.
		h := readHeading(comment, offset)
		for _, m := range append(h.mentions, mention{settings: h.settings}) {
			if m.rules != "" && m.rules != unknown {
				l.mentions = append(l.mentions, mention{settings{rules: m.rules}, quote(comment), offset, true})
			}
		}
	}
	if !begun && whiteFirst().Match(body) {
		l.toMove = game.White.String()
	}
	l.readMoves(body, begun)
	return l
}

func isLabel(text []byte) bool {
	return isTitle(text) || isColour(strings.ToLower(string(bytes.TrimSpace(text))))
}

// isProse reports whether a line has no moves: it is empty, a title or a heading.
func isProse(line []byte) bool {
	start, _, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
	if countMoves(words(start)) > 0 { // Most lines are told by their first word.
		return false
	}
	all := words(line)
	first := slices.IndexFunc(all, func(w string) bool { return !isFiller(w) })
	return first < 0 || !looksLikeMove(all[first]) && isTitle(line)
}

// readMoves takes the words of a line, less what its brackets set aside: a remark, or a
// side line, which starts with a move number. Other brackets may just hold the moves.
func (l *listLine) readMoves(body []byte, begun bool) {
	if !bytes.ContainsAny(body, "([{") {
		l.words, l.outside = words(body), true
		l.joined = len(l.words) > 2 && len(movetext.Split(string(bytes.TrimSpace(body)))) > 2
		return
	}
	parts := splitBrackets(body)
	for _, p := range parts {
		l.outside = l.outside || !p.bracketed && countMoves(words(p.text)) > 0
	}
	for _, p := range parts {
		all := words(p.text)
		text := slices.DeleteFunc(slices.Clone(all), isFiller)
		switch moves := countMoves(text); {
		case !p.bracketed || len(text) == 0:
			l.words = append(l.words, all...)
		case p.open && (begun || l.outside):
			l.fail(l.offset, "the bracket of %s does not close on its line", quote(p.text))
		case (begun || l.outside) && (moves < len(text) || isFiller(all[0])):
			l.asides = append(l.asides, p.text)
		default:
			l.words = append(l.words, all...)
			l.inBrackets = l.inBrackets || !p.open
		}
	}
}

// A part of a line is an outermost pair of brackets, or the text between such pairs.
type part struct {
	text            []byte
	bracketed, open bool
}

func splitBrackets(line []byte) []part {
	var parts []part
	start, depth := 0, 0
	for i, c := range line {
		switch {
		case c == '(' || c == '[' || c == '{':
			if depth == 0 {
				parts, start = append(parts, part{text: line[start:i]}), i
			}
			depth++
		case (c == ')' || c == ']' || c == '}') && depth > 0: // Otherwise it follows a move number.
			depth--
			if depth == 0 {
				parts, start = append(parts, part{text: line[start : i+1], bracketed: true}), i+1
			}
		}
	}
	return append(parts, part{text: line[start:], bracketed: depth > 0, open: depth > 0})
}
