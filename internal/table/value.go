package table

import (
	"encoding/json"
	"math"
	"math/big"
	"strconv"
	"strings"

	"unlur/game"
)

// A Value is one field of a row. The zero Value is blank, and JSON leaves it out.
type Value struct {
	text    string // in every format but JSON
	json    string
	number  bool
	foreign bool // may hold what a user wrote
}

// String returns the value as the text format shows it.
func (v Value) String() string { return v.text }

// Text is any text. In CSV and TSV, text that a spreadsheet would run as a
// formula gets a leading apostrophe.
func Text(s string) Value { return Value{text: s, json: quote(s), foreign: true} }

// Verbatim is text in the program's own notation, such as the template "-X/..",
// which CSV and TSV keep unchanged. It is not for anything that a user wrote unchecked.
func Verbatim(s string) Value { return Value{text: s, json: quote(s)} }

// Null is a value that does not exist: null in JSON, an empty field in CSV and TSV, and "-" for people.
func Null() Value { return Value{text: "-", json: "null"} }

// Bool is true or false.
func Bool(b bool) Value { return Value{text: strconv.FormatBool(b), json: strconv.FormatBool(b)} }

// Int is a whole number that stays below 2^53.
func Int[T ~int | ~int64 | ~uint8 | ~uint32 | ~uint64](n T) Value {
	return number(strconv.FormatInt(int64(n), 10))
}

// Big is a count that can pass 2^53. It is a decimal string in JSON.
func Big(n *big.Int) Value { return Value{text: n.String(), json: quote(n.String()), number: true} }

// Float is a number with the given decimals. NaN and the infinities are [Null].
func Float(x float64, decimals int) Value {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Null()
	}
	return number(strconv.FormatFloat(x, 'f', decimals, 64))
}

// List is a list of words: an array in JSON, and elsewhere comma-separated or "-".
func List(words []string) Value {
	if len(words) == 0 {
		return Value{text: "-", json: "[]"}
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return Value{text: strings.Join(words, ","), json: "[" + strings.Join(quoted, ",") + "]", foreign: true}
}

// Cells is the [List] of a set's cells.
func Cells(b *game.Board, s game.Set) Value { return List(b.Names(s)) }

// Move is a move's name, or [Null] for [game.NoMove].
func Move(b *game.Board, m game.Move) Value {
	if m == game.NoMove {
		return Null()
	}
	return Verbatim(b.MoveName(m))
}

// Cell is a cell's name, or [Null] for [game.NoCell].
func Cell(b *game.Board, c game.Cell) Value { return Move(b, game.Place(c)) }

// Seat is 1 or 2, or [Null] for [game.NoSeat].
func Seat(s game.Seat) Value {
	if s == game.NoSeat {
		return Null()
	}
	return Int(s)
}

func number(digits string) Value { return Value{text: digits, json: digits, number: true} }

func quote(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
