package record

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"unlur/game"
)

// The part from # on of a link of the web explorer, whose host and port are the user's own.
var explorerFragment = pattern(`#([a-z_]+=[^&\s]*&(amp;)?)*size=`)

func isExplorerLink(link string) bool {
	return strings.Contains(link, "size=") && explorerFragment().MatchString(link)
}

// A parameter that seems to give the rules, the colour to move or the stones, if it is not one of these, is mistyped.
var (
	gameParameters   = newVocabulary("game size rules black white to_move moves ply winner resigned")
	aboutTheGameName = pattern(`(?i)rul|variant|mov|turn|play|black|white|stone|contract`)
)

// checkParameters refuses what would change the game and is not understood. The
// other parameters are the page's own settings.
func checkParameters(values url.Values) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch {
		case gameParameters.has(name) && len(values[name]) > 1:
			return fmt.Errorf("the link gives %s twice", name)
		case !gameParameters.has(name) && aboutTheGameName().MatchString(name):
			return fmt.Errorf(
				"unknown parameter %.20q: a link has game, size, rules, black, white, to_move, moves and ply", name)
		}
	}
	return nil
}

// readExplorerLink reads the part after the #, which is a move list with its heading.
func readExplorerLink(fragment string) (*Record, error) {
	values, err := url.ParseQuery(strings.ReplaceAll(fragment, "&amp;", "&"))
	if err != nil {
		return nil, fmt.Errorf("bad link: %w", err)
	}
	if err := checkParameters(values); err != nil {
		return nil, err
	}
	if values.Get("game") == "" {
		return nil, errors.New("the link does not name its game: add game=unlur or game=hex")
	}
	b, err := settings{kind: values.Get("game"), size: values.Get("size"), rules: values.Get("rules")}.board(Defaults{})
	if err != nil {
		return nil, err
	}
	r := FromMoves(b)
	black, white, toMove := values.Get("black"), values.Get("white"), values.Get("to_move")
	if black+white+toMove != "" {
		p, err := b.ParsePosition(black, white, b.Start().ToMove)
		if err == nil {
			p.ToMove, err = turnIn(p, toMove)
		}
		if err != nil {
			return nil, err
		}
		r = FromPosition(p)
	}
	r.Format = MoveList
	for i, word := range words([]byte(values.Get("moves"))) {
		m, err := parseMove(b, word)
		if err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
		r.Steps = append(r.Steps, Step{Move: m})
	}
	r.Players = [2]string{cleanName(values.Get("seat_1")), cleanName(values.Get("seat_2"))}
	if err := r.readLinkResult(values); err != nil {
		return nil, err
	}
	if text := values.Get("ply"); text != "" {
		ply, err := strconv.Atoi(text)
		if err != nil || ply < 0 || ply > r.Plies() {
			return nil, fmt.Errorf("there is no ply %.20s: the link has plies 0 to %d", cleanName(text), r.Plies())
		}
		r.Ahead = r.Plies() - ply
	}
	return r, nil
}

// readLinkResult reads the seat that the link says has won, or has resigned after its last move.
func (r *Record) readLinkResult(values url.Values) error {
	seats := map[string]game.Seat{"": game.NoSeat, "1": game.FirstSeat, "2": game.SecondSeat}
	for _, name := range []string{"winner", "resigned"} {
		if _, ok := seats[values.Get(name)]; !ok {
			return fmt.Errorf("%s %.20q is no seat: use 1 or 2", name, values.Get(name))
		}
	}
	r.Winner = seats[values.Get("winner")]
	if resigned := seats[values.Get("resigned")]; resigned != game.NoSeat {
		g, err := r.Game()
		if err != nil {
			return err
		}
		r.Steps = append(r.Steps, Step{Move: game.Resign, OutOfTurn: resigned != g.SeatToMove()})
	}
	return nil
}
