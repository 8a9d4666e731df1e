package serve

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"unlur/experiments/analysis"
	"unlur/game"
)

// A link names a position, in the parameters of a request and after the # of the page's address.
type link struct {
	Game  string `json:"game"`
	Size  string `json:"size"`
	Rules string `json:"rules"`
	Swap  bool   `json:"swap,omitempty"`
	// Black, White and ToMove are the set-up, if the game does not start on the empty board.
	Black  string `json:"black,omitempty"`
	White  string `json:"white,omitempty"`
	ToMove string `json:"to_move,omitempty"`
	Moves  string `json:"moves,omitempty"`
	// Ply is the number of the moves that are played, if that is not all of them.
	Ply string `json:"ply,omitempty"`
	// Seat1 and Seat2 are the players' names, if a record gave them.
	Seat1 string `json:"seat_1,omitempty"`
	Seat2 string `json:"seat_2,omitempty"`
	// Winner is the seat that a record says has won, where the moves do not end the game.
	Winner game.Seat `json:"winner,omitempty"`
	// Resigned is a seat that has resigned out of turn after the last move.
	Resigned game.Seat `json:"resigned,omitempty"`
}

// A line is a refereed link: a game at one of its moves.
type line struct {
	analysis.Line
	players [2]string // the names of the seats, which may be empty
	// winner and resigned are a result that the moves do not show, as in [link].
	winner, resigned game.Seat
}

func defaultSize(kind game.Kind) string {
	if kind == game.Hex {
		return "11"
	}
	return "4"
}

func parameters(r *http.Request) (url.Values, error) {
	q, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fmt.Errorf("the link is malformed: %w", err)
	}
	return q, nil
}

// number reads a parameter from 0 to most.
func number(q url.Values, name string, absent, most int) (int, error) {
	if q.Get(name) == "" {
		return absent, nil
	}
	n, err := strconv.Atoi(q.Get(name))
	if err != nil || n < 0 || n > most {
		return 0, fmt.Errorf("%s %.40q is not valid: use 0 to %d", name, q.Get(name), most)
	}
	return n, nil
}

func switchedOn(q url.Values, name string) bool {
	on, _ := strconv.ParseBool(q.Get(name))
	return on
}

// parseBoard reads game, size and rules. What is absent is as in the given board, if that is of the same game.
func parseBoard(q url.Values, absent *game.Board) (*game.Board, error) {
	kind, err := game.ParseKind(cmp.Or(q.Get("game"), absent.Kind().String()))
	if err != nil {
		return nil, err
	}
	size, rules := defaultSize(kind), game.Standard
	if kind == absent.Kind() {
		size, rules = absent.Size(), absent.Rules()
	}
	if rules, err = game.ParseRules(cmp.Or(q.Get("rules"), rules.String())); err != nil {
		return nil, err
	}
	return game.NewBoard(kind, cmp.Or(q.Get("size"), size), rules)
}

func parseStart(q url.Values, b *game.Board) (game.Game, error) {
	if q.Get("black")+q.Get("white")+q.Get("to_move") == "" {
		return game.NewGame(b), nil
	}
	toMove, err := game.ParseColour(cmp.Or(q.Get("to_move"), b.Start().ToMove.String()))
	if err != nil {
		return game.Game{}, err
	}
	p, err := b.ParsePosition(q.Get("black"), q.Get("white"), toMove)
	if err != nil {
		return game.Game{}, err
	}
	return game.Resume(p)
}

// line referees the link in a request.
func (s *server) line(r *http.Request) (line, error) {
	q, err := parameters(r)
	if err != nil {
		return line{}, err
	}
	b, err := parseBoard(q, s.board)
	if err != nil {
		return line{}, err
	}
	g, err := parseStart(q, b)
	if err != nil {
		return line{}, err
	}
	names := splitNames(q.Get("moves"))
	ply, err := number(q, "ply", len(names), len(names))
	if err != nil {
		return line{}, err
	}
	l := line{Line: analysis.LineAt(g)}
	l.Swap = switchedOn(q, "swap") && b.Kind() == game.Hex
	l.players = [2]string{q.Get("seat_1"), q.Get("seat_2")}
	for i, name := range names {
		m, err := b.ParseMove(name)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			return line{}, fmt.Errorf("move %d (%.40s): %w", i+1, name, err)
		}
		l.Moves = append(l.Moves, m)
		l.Swap = l.Swap || isSwap(m) && b.Kind() == game.Hex
		if i < ply {
			l.Current = g
		}
	}
	if !g.Ending().Over() {
		err = l.readResult(q)
	}
	return l, err
}

func (l *line) readResult(q url.Values) error {
	winner, badWinner := number(q, "winner", 0, int(game.SecondSeat))
	resigned, badResigned := number(q, "resigned", 0, int(game.SecondSeat))
	l.winner, l.resigned = game.Seat(winner), game.Seat(resigned)
	return cmp.Or(badWinner, badResigned)
}

// recordedWinner returns the seat that has won by the link's word. It is [game.NoSeat] before the last move.
func (l line) recordedWinner() game.Seat {
	if l.Current.Plies() < len(l.Moves) {
		return game.NoSeat
	}
	return cmp.Or(l.resigned.Other(), l.winner)
}

func splitNames(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}

func isSwap(m game.Move) bool { return m == game.SwapSides || m == game.SwapPieces }

func (l line) board() *game.Board { return l.Start.Position().Board }

// player returns the name of a seat's player, which may be empty.
func (l line) player(seat game.Seat) string {
	return fmt.Sprintf("%.40s", l.players[seat-game.FirstSeat])
}

func (l line) link() link {
	b, start := l.board(), l.Start.Position()
	k := link{
		Game: b.Kind().String(), Size: b.Size(), Rules: b.Rules().String(),
		Swap: l.Swap, Moves: strings.Join(l.board().MoveNames(l.Moves), ","),
		Seat1: l.player(game.FirstSeat), Seat2: l.player(game.SecondSeat), Winner: l.winner, Resigned: l.resigned,
	}
	if l.Start != game.NewGame(b) {
		k.Black = strings.Join(b.Names(start.Stones[game.Black]), ",")
		k.White = strings.Join(b.Names(start.Stones[game.White]), ",")
		k.ToMove = start.ToMove.String()
	}
	if l.Current.Plies() < len(l.Moves) {
		k.Ply = strconv.Itoa(l.Current.Plies())
	}
	return k
}

// fouls returns the cells on which the mover loses at once.
func (l line) fouls() game.Set {
	if l.Current.InContract() || l.Current.Ending().Over() {
		return game.Set{}
	}
	p := l.Current.Position()
	_, fouls := p.Immediate(p.ToMove)
	return fouls
}

// numbers returns the number of the move that put each stone on the board.
func (l line) numbers() map[game.Cell]int {
	numbers, history := map[game.Cell]int{}, l.History()
	for ply := 1; ply <= l.Current.Plies(); ply++ {
		for c := range history[ply-1].Position().Empty().Minus(history[ply].Position().Empty()).All() {
			numbers[c] = ply
		}
	}
	return numbers
}
