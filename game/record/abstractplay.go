package record

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"unlur/game"
)

var (
	// A variant has an id in a saved state (size-6) and a name in a record (Size-6 board).
	sizeVariant    = pattern(`(?i)^\s*(?:board\W*)?size\W*(\d{1,9})(?:\W*board)?\s*$`)
	defaultVariant = pattern(`(?i)^\s*(#board|(default|standard) board)?\s*$`)
)

// abstractPlaySizes are what the site plays when no variant gives a size.
var abstractPlaySizes = map[game.Kind]string{game.Unlur: "8", game.Hex: "13"}

// apRecord is the record of a game, as the site offers it for download.
type apRecord struct {
	Header struct {
		Game struct {
			Name     string   `json:"name"`
			Variants []string `json:"variants"`
		} `json:"game"`
		Players []apPlayer `json:"players"`
		// After the swap in Hex the site lists the players in reverse, and sets one of these.
		Pied       bool `json:"pied,omitempty"`
		PieInvoked bool `json:"pie-invoked,omitempty"`

		StartingPosition string `json:"startingPosition,omitempty"`
	} `json:"header"`
	Moves apMoves `json:"moves"`
}

type apPlayer struct {
	Name   string   `json:"name"`
	Result *float64 `json:"result,omitempty"`
}

// apState is the state of a game, which the site exports while it is being played.
type apState struct {
	Game     string   `json:"game"`
	Variants []string `json:"variants"`
	Winner   []int    `json:"winner"`
	Stack    []struct {
		LastMove apMove `json:"lastmove"`
	} `json:"stack"`
}

// An apMove is a string, or an object that has it under "move".
type apMove string

func (m *apMove) UnmarshalJSON(data []byte) error {
	var full struct{ Move string }
	var err error
	if data[0] == '{' {
		err = json.Unmarshal(data, &full)
	} else {
		err = json.Unmarshal(data, &full.Move)
	}
	*m = apMove(full.Move)
	return err
}

// apMoves are the moves of a game. In JSON they stand in rounds of one move a seat.
type apMoves []apMove

func (m apMoves) MarshalJSON() ([]byte, error) {
	return json.Marshal(slices.AppendSeq([][]apMove{}, slices.Chunk([]apMove(m), 2)))
}

func (m *apMoves) UnmarshalJSON(data []byte) error {
	if data[0] == '[' && !bytes.ContainsAny(data, `{\`) {
		// Bulk files spend most of their time here. Without objects or escapes,
		// valid JSON has its strings between alternate quotes.
		*m = make(apMoves, 0, len(data)/5)
		quoted, plain := false, true
		for part := range strings.SplitSeq(string(data), `"`) {
			if quoted {
				*m = append(*m, apMove(part))
			} else if part != "," && part != "],[" {
				plain = plain && strings.Trim(part, "[], \t\r\n") == ""
			}
			quoted = !quoted
		}
		if plain {
			return nil
		}
	}
	var rounds [][]apMove
	err := json.Unmarshal(data, &rounds)
	if rounds != nil {
		*m = append(apMoves{}, slices.Concat(rounds...)...)
	}
	return err
}

func parseAbstractPlay(text []byte, _ Defaults) (*Record, int, error) {
	n, err := scanJSON(text)
	if err != nil {
		return nil, n, err
	}
	var doc struct {
		apRecord
		apState
	}
	var badSyntax *json.SyntaxError
	var badType *json.UnmarshalTypeError
	err = json.Unmarshal(text[:n], &doc)
	if err != nil {
		// Another game's moves may have any shape.
		if _, other := kindOf(gameName(text[:n])); errors.Is(other, ErrOtherGame) {
			return nil, n, other
		}
	}
	switch {
	case errors.As(err, &badSyntax):
		return nil, n, &placedError{int(badSyntax.Offset), fmt.Errorf("bad JSON: %w", err)}
	case errors.As(err, &badType):
		field := badType.Field[strings.LastIndexByte(badType.Field, '.')+1:]
		return nil, n, fmt.Errorf("this is not an AbstractPlay record: %q holds an unexpected %s", field, badType.Value)
	case err != nil:
		return nil, n, fmt.Errorf("bad JSON: %w", err)
	}
	if doc.Stack != nil {
		doc.apRecord = doc.asRecord()
	}
	r, err := doc.read()
	return r, n, err
}

// gameName returns the game that a record or a state names, or "".
func gameName(object []byte) string {
	var doc struct {
		Game   string
		Header struct{ Game struct{ Name string } }
	}
	_ = json.Unmarshal(object, &doc) // The caller reports what is wrong with it.
	return cmp.Or(doc.Header.Game.Name, doc.Game)
}

var errNotAbstractPlay = errors.New("this is not an AbstractPlay record: it lacks header.game.name or moves")

func kindOf(name string) (game.Kind, error) {
	if name == "" {
		return 0, errNotAbstractPlay
	}
	kind, err := game.ParseKind(name)
	if err != nil {
		return 0, fmt.Errorf("this AbstractPlay record is of %.40q: %w", name, ErrOtherGame)
	}
	return kind, nil
}

func (s *apState) asRecord() apRecord {
	var r apRecord
	r.Header.Game.Name, r.Header.Game.Variants = s.Game, s.Variants
	r.Moves = apMoves{}
	for i, state := range s.Stack {
		if i > 0 || state.LastMove != "" { // The first state is the empty board.
			r.Moves = append(r.Moves, state.LastMove)
		}
	}
	if len(s.Winner) == 1 {
		r.Header.Players = results([2]string{}, game.Seat(s.Winner[0]))
	}
	return r
}

func results(names [2]string, winner game.Seat) []apPlayer {
	players := []apPlayer{{Name: names[0]}, {Name: names[1]}}
	if winner == game.FirstSeat || winner == game.SecondSeat {
		players[winner-1].Result, players[winner.Other()-1].Result = new(1.0), new(0.0)
	}
	return players
}

func (a *apRecord) board() (*game.Board, error) {
	kind, err := kindOf(a.Header.Game.Name)
	switch {
	case err != nil:
		return nil, err
	case a.Moves == nil:
		return nil, errNotAbstractPlay
	case a.Header.StartingPosition != "":
		return nil, errors.New("the record has a startingPosition, which is not read")
	}
	var named settings
	for _, variant := range a.Header.Game.Variants {
		size := sizeVariant().FindStringSubmatch(variant)
		_, notRules := game.ParseRules(variant)
		switch {
		case size != nil && named.size == "":
			named.size = size[1]
		case notRules == nil && named.rules == "":
			named.rules = variant
		case size != nil || notRules == nil:
			return nil, fmt.Errorf("the variant %.40q contradicts an earlier one", variant)
		case !defaultVariant().MatchString(variant):
			return nil, fmt.Errorf("unknown variant %.40q", variant)
		}
	}
	return named.board(Defaults{Kind: kind, Size: abstractPlaySizes[kind]})
}

func (a *apRecord) read() (*Record, error) {
	b, err := a.board()
	if err != nil {
		return nil, err
	}
	moves, players := a.Moves, a.Header.Players
	for len(moves) > 0 && moves[len(moves)-1] == "" { // The last round may be padded.
		moves = moves[:len(moves)-1]
	}
	if swapped := a.Header.Pied || a.Header.PieInvoked; swapped && b.Kind() == game.Hex && len(moves) > 0 {
		moves = slices.Insert(moves, 1, apMove(b.MoveName(game.SwapSides)))
		slices.Reverse(players)
	}
	r := &Record{Board: b, Format: AbstractPlay, Steps: make([]Step, 0, len(moves))}
	if len(players) == 2 {
		r.Players = [2]string{cleanName(players[0].Name), cleanName(players[1].Name)}
		r.Winner = winnerOf(players[0].Result, players[1].Result)
	}
	for i, name := range moves {
		word := strings.ToLower(string(name))
		switch {
		case (word == "draw" || word == "abandoned") && i == len(moves)-1:
			r.notes().addf("its last move, %q, is left out", word)
		case word == "resign" || word == "timeout":
			// The move stands in the next free place, whoever made it.
			toMove := game.FirstSeat + game.Seat(i%2)
			r.Steps = append(r.Steps, Step{Move: game.Resign, OutOfTurn: r.Winner == toMove})
		default:
			m, err := parseMove(b, word)
			if err != nil {
				return nil, fmt.Errorf("move %d: %w", i+1, err)
			}
			r.Steps = append(r.Steps, Step{Move: m})
		}
	}
	return r, nil
}

// winnerOf returns the seat with the better result.
func winnerOf(first, second *float64) game.Seat {
	switch {
	case first == nil || second == nil || *first == *second:
		return game.NoSeat
	case *first > *second:
		return game.FirstSeat
	}
	return game.SecondSeat
}

func (r *Record) encodeAbstractPlay(last *game.Game) (string, error) {
	if err := r.plainGame(game.Unlur); err != nil {
		return "", err
	}
	var a apRecord
	a.Header.Game.Name = "Unlur"
	a.Header.Game.Variants = []string{"Size-" + r.Board.Size() + " board"}
	if rules := r.Board.Rules(); rules != game.Standard {
		a.Header.Game.Variants = append(a.Header.Game.Variants, rules.String())
	}
	a.Header.Players = results(r.Players, r.winnerSeat(last))
	for _, m := range r.Moves() {
		a.Moves = append(a.Moves, apMove(r.Board.MoveName(m)))
	}
	data, err := json.Marshal(a)
	return string(data) + "\n", err
}
