package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"unlur/game"
)

// A heading is what the words around a move list or a diagram say about it.
// A field that they do not mention is empty.
type heading struct {
	kind, size    string
	rules, toMove statement
	// fault says what the words try to say of the game and the reader does not understand.
	fault string
}

// A statement is the rule set or the colour that some words name.
type statement struct {
	value string
	// firm marks words that have no other purpose, such as "rules: no-foul". They
	// outweigh a mention in a sentence, and two of them must agree.
	firm bool
}

var (
	sizeWord   = pattern(`^\d{1,9}(x\d{1,9})?$`)
	oblongWord = pattern(`^\d{1,2}x\d{1,2}$`)
	spacedSize = pattern(`\b(\d{1,2}) *(?:x|×|by) *(\d{1,2})\b`)
	joinedSize = pattern(`^([#\s]*(?:unlur|hex|size|side))[-_]?(\d{1,2}(?:x\d{1,2})?(?:[\s,;:]|$))`)

	boardWords = newVocabulary("unlur hex size side boardsize board game")
	otherGames = newVocabulary("havannah twixt rex go gomoku y")
)

// plainWords returns the runs of letters and digits, in lower case.
func plainWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// clauses splits a line at its punctuation, other than the colon after a label.
func clauses(line string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(line, " - ", ","), func(r rune) bool { return strings.ContainsRune(",;.!()[]{}|—", r) })
}

// readHeading understands "unlur 4 no-foul", "game: hex, size: 5x3", "side 6",
// "Black to move" and "next player: white", among any other words.
func readHeading(line []byte) heading {
	text := strings.ToLower(string(prefix(line, 1024)))
	if strings.ContainsAny(text, "0123456789") {
		text = spacedSize().ReplaceAllString(text, "${1}x$2")
		text = joinedSize().ReplaceAllString(text, "$1 $2")
	}
	h := readBoard(text)
	where := lineKind{
		namesBoard: h.kind != "" || h.size != "",
		comment:    isComment(line),
	}
	all := clauses(text)
	where.oneClause = len(all) == 1
	for _, clause := range all {
		h.add(readRules(clause, where))
		h.add(readMover(clause))
	}
	return h
}

// readBoard finds the game and the size.
func readBoard(line string) heading {
	var h heading
	// A dash stays in its word, so that a file's name such as hex-2024 gives no size.
	words := strings.FieldsFunc(line, func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		previous, next := wordAt(words, i-1), wordAt(words, i+1)
		sized := sizeWord().MatchString(next)
		switch {
		case word == "unlur" || word == "hex":
			if sized {
				h.size = next
			}
			if sized || len(words) == 1 || previous == "game" || boardWords.has(next) && next != "board" || slices.ContainsFunc(words, oblongWord().MatchString) {
				h.kind = word
			}
		case word == "size" || word == "side" || word == "boardsize":
			if sized {
				h.size = next
			} else if word != "side" && len(words) == i+2 && i <= 1 && strings.Contains(line, ":") {
				h.fault = fmt.Sprintf("unknown size %.20q: write it in digits", next)
			}
		case oblongWord().MatchString(word) && (len(words) == 1 || slices.ContainsFunc(words, boardWords.has)):
			h.size = word
		case otherGames.has(word) && (i == 0 && sized || previous == "game" && (next == "" || boardWords.has(next))):
			h.fault = fmt.Sprintf("unknown game %q: use unlur or hex", word)
		}
	}
	return h
}

// wordAt returns a word, or "" beyond either end.
func wordAt(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i]
}

// add fills the empty fields of h. Two firm statements that differ are a fault.
func (h *heading) add(other heading) {
	h.kind, h.size = cmp.Or(h.kind, other.kind), cmp.Or(h.size, other.size)
	h.fault = cmp.Or(h.fault, other.fault)
	h.rules = h.reconcile(h.rules, other.rules, "rule set")
	h.toMove = h.reconcile(h.toMove, other.toMove, "colour to move")
}

func (h *heading) reconcile(first, second statement, what string) statement {
	if first.firm && second.firm && sameInHex(first.value) != sameInHex(second.value) {
		h.fault = cmp.Or(h.fault, fmt.Sprintf("the %s is given as both %s and %s", what, first.value, second.value))
	}
	if first.value == "" || second.firm && !first.firm {
		return second
	}
	return first
}

// board returns the board that h names. The defaults give what h leaves out,
// if they are for the same game.
func (h heading) board(defaults Defaults) (*game.Board, error) {
	if h.fault != "" {
		return nil, errors.New(h.fault)
	}
	if h.kind == "" || h.kind == defaults.Kind.String() {
		h.add(heading{kind: defaults.Kind.String(), size: defaults.Size, rules: statement{value: defaults.Rules.String()}})
	}
	if h.size == "" {
		return nil, ErrNoSize
	}
	kind, err := game.ParseKind(h.kind)
	if err != nil {
		return nil, err
	}
	rules, err := game.ParseRules(cmp.Or(h.rules.value, game.Standard.String()))
	if err != nil {
		return nil, err
	}
	return game.NewBoard(kind, h.size, rules)
}
