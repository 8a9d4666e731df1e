package serve

import (
	"fmt"
	"net/http"
	"strings"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/internal/draw"
	"unlur/internal/rulestext"
	"unlur/internal/sidename"
)

// A view is all that the referee knows of a position.
type view struct {
	Link       link        `json:"link"`
	Moves      []string    `json:"moves"`
	Ply        int         `json:"ply"`
	Phase      string      `json:"phase"`
	Seat       game.Seat   `json:"seat"`
	Mover      string      `json:"mover"`
	Status     string      `json:"status"`
	Hint       string      `json:"hint"`
	Brief      [][2]string `json:"brief"`
	Legal      []string    `json:"legal"`
	Fouls      []string    `json:"fouls"`
	Chains     []chainView `json:"chains"`
	OtherMoves []string    `json:"other_moves"`
	RuleNames  []string    `json:"rule_names"`
	Ban        int         `json:"ban"`
	Centre     string      `json:"centre"`
	Picture    picture     `json:"picture"`
	MaxSeconds float64     `json:"max_seconds"`
	// MaxRecordBytes lets the page refuse a file itself: a browser reports a refused upload as a lost connection.
	MaxRecordBytes int `json:"max_record_bytes"`
	// Seats name seat 1 and seat 2, each with its player and its colour if it has them.
	Seats  [2]string   `json:"seats"`
	Engine string      `json:"engine"`
	Ending *endingView `json:"ending,omitempty"`
	// Played is the built-in games on the contract that the board shows.
	Played *selfPlay `json:"played,omitempty"`
}

// An endingView is the chain that has ended a game, and the sides that it joined to do so.
type endingView struct {
	Chain []string `json:"chain"`
	Sides []string `json:"sides"`
	Bands []band   `json:"bands"`
}

type chainView struct {
	Name   string   `json:"name"`
	Colour string   `json:"colour"`
	Stones int      `json:"stones"`
	Sides  []string `json:"sides"`
	cells  game.Set
}

func (s *server) position(w http.ResponseWriter, r *http.Request) error {
	l, err := s.line(r)
	if err != nil {
		return err
	}
	b, g := l.board(), l.Current
	v := view{
		Link: l.link(), Moves: l.board().MoveNames(l.Moves), Ply: g.Plies(),
		Phase: "game", Seat: g.SeatToMove(), Mover: mover(g), Status: status(l), Hint: hint(l),
		Legal: l.board().MoveNames(l.LegalMoves()), Fouls: b.Names(l.fouls()), Chains: chainsOf(g.Position()),
		RuleNames: game.RuleNames(), Ban: b.Settings().Ban,
		Brief: rulesInBrief(l), OtherMoves: b.MoveNames(otherMoves(l)),
		Centre: b.Name(b.Centre()), MaxSeconds: s.timeLimit.Seconds(), MaxRecordBytes: maxRecordBytes,
		Seats: [2]string{seatName(l, game.FirstSeat), seatName(l, game.SecondSeat)}, Engine: s.engine(b).Engine(b),
	}
	if g.InContract() {
		v.Phase = "contract"
	} else if g.Ending().Over() {
		v.Phase = "over"
	}
	if games := analysis.Played(g.Position()); games.Games > 0 {
		v.Played = &selfPlay{games.Mean, games.Low, games.High, games.Games}
	}
	var owned game.Sides
	if b.Kind() == game.Hex {
		owned = 0b1111
	}
	v.Picture = labelledPicture(g.Position(), owned, l.numbers())
	if chain, sides := decidingChain(g.Position()); !chain.IsEmpty() {
		v.Ending = &endingView{b.Names(chain), sidename.All(b, sides), pictureOf(g.Position(), sides).Bands}
	}
	return reply(w, v)
}

// labelledPicture is [pictureOf] with coordinates, and with each stone's chain and number.
func labelledPicture(p game.Position, sides game.Sides, numbers map[game.Cell]int) picture {
	b, chains := p.Board, chainsOf(p)
	pic := pictureOf(p, sides)
	for i, c := range b.Cells().Cells() {
		pic.Cells[i].Number = numbers[c]
		for _, chain := range chains {
			if chain.cells.Has(c) {
				pic.Cells[i].Chain = chain.Name
			}
		}
	}
	for _, c := range draw.Coordinates(b, b.Cells()) {
		pic.Coordinates = append(pic.Coordinates, coordinate{pointAt(c.At), c.Text})
	}
	return pic
}

// chainsOf names the chains A to Z, then AA and so on.
func chainsOf(p game.Position) []chainView {
	chains := []chainView{}
	for colour, stones := range p.Stones {
		for chain := range p.Board.Chains(stones) {
			name := string(rune('A' + len(chains)%26))
			if lap := len(chains) / 26; lap > 0 {
				name = string(rune('A'+lap-1)) + name
			}
			sides := append([]string{}, sidename.All(p.Board, p.Board.Touched(chain))...)
			chains = append(chains, chainView{name, game.Colour(colour).String(), chain.Len(), sides, chain})
		}
	}
	return chains
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func mover(g game.Game) string {
	if g.InContract() {
		return "Seat " + g.SeatToMove().String()
	}
	return capital(g.Position().ToMove.String())
}

// seatAndPlayer returns "seat 1", or "seat 1, Ann".
func seatAndPlayer(l line, seat game.Seat) string {
	if l.player(seat) == "" {
		return "seat " + seat.String()
	}
	return fmt.Sprintf("seat %s, %s", seat, l.player(seat))
}

// seatName gives a seat's colour too, if it has one at the end of the line.
func seatName(l line, seat game.Seat) string {
	history := l.History()
	last := history[len(history)-1]
	if last.InContract() || last.PieIsAhead() || last.PieIsOffered() {
		return capital(seatAndPlayer(l, seat))
	}
	return fmt.Sprintf("%s (%s)", capital(analysis.ColourOf(last, seat).String()), seatAndPlayer(l, seat))
}

func status(l line) string {
	g := l.Current
	end := g.Ending()
	winner, won := end.Outcome.Winner()
	switch recorded := l.recordedWinner(); {
	case recorded != game.NoSeat && l.resigned != game.NoSeat:
		return seatName(l, recorded) + " wins by resignation"
	case recorded != game.NoSeat:
		return seatName(l, recorded) + " wins, as the record says"
	case g.InContract():
		return fmt.Sprintf("Contract: %s to move", seatAndPlayer(l, g.SeatToMove()))
	case g.PieIsAhead() || g.PieIsOffered():
		return fmt.Sprintf("Pie: %s to move", seatAndPlayer(l, g.SeatToMove()))
	case !end.Over():
		return fmt.Sprintf("%s (%s) to move", mover(g), seatAndPlayer(l, g.SeatToMove()))
	case !won:
		return "Draw: the board is full"
	}
	how := map[game.Reason]string{
		game.ByLine:          " with a line",
		game.ByY:             " with a Y",
		game.ByBoth:          " with a line and a Y",
		game.ByBlackLineFoul: ": Black fouled with a line",
		game.ByWhiteYFoul:    ": White fouled with a Y",
		game.ByBlackYFoul:    ": Black fouled with a Y",
		game.ByWhiteLineFoul: ": White fouled with a line",
		game.ByResignation:   " by resignation",
	}
	return fmt.Sprintf("%s (%s) wins%s", capital(winner.String()), seatAndPlayer(l, g.WinnerSeat()), how[end.Reason])
}

func hint(l line) string {
	b := l.board()
	switch {
	case l.Current.Ending().Over():
		return describeEnding(l.Current.Position())
	case l.recordedWinner() != game.NoSeat:
		return fmt.Sprintf("The board is undecided: you can play on, for %s.", seatName(l, l.Current.SeatToMove()))
	case l.Current.InContract():
		return "Add a black stone" + rulestext.WhereToAdd(b) + ", or pass and take Black."
	case l.Current.PieIsOffered():
		return "Play White's first move, or swap sides and take Black."
	case l.Current.PieIsAhead():
		return fmt.Sprintf("Lay %s. Seat 2 then picks its colour.", rulestext.BlackStones(l.Current.StonesToLay()))
	case l.Current.StonesToLay() > 0:
		return fmt.Sprintf("Lay %s, and then White moves.", rulestext.BlackStones(l.Current.StonesToLay()))
	case b.Kind() == game.Hex:
		return "Black joins top and bottom, White left and right."
	}
	return rulestext.Goals(b)
}
