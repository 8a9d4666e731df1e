package serve

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"unlur/game"
	"unlur/internal/phase"
	"unlur/solver/estimate"
)

// The budgets for one position of a graph.
const (
	graphPlayouts = 2000
	// graphPlayoutsOfAllMoves is for the contract and the swap, where every move needs a look.
	graphPlayoutsOfAllMoves = 5 * graphPlayouts
	graphProofTime          = 30 * time.Millisecond
)

// playoutsAVisit is what a position that a network judges counts for in [estimate.Config.Playouts].
const playoutsAVisit = 20

// notSearched is the note of a point that has yet to get its short search.
const notSearched = "not searched yet"

// A graphView has seat 1's value at the start of a line, and after each of its moves.
type graphView struct {
	Points []value `json:"points"`
	// Left is the number of points that are still to be searched. Another request goes on with them.
	Left int `json:"left"`
	progress
}

// A graph collects the points of a [graphView] while they are worked out.
type graph struct {
	mu     sync.Mutex
	points []value
}

// A situation is all that a mover's chance depends on.
type situation struct {
	game game.Game
	swap bool
}

// chances streams the graph of a whole line, the moves after the current one included.
func (s *server) chances(w http.ResponseWriter, r *http.Request) error {
	l, err := s.line(r)
	if err != nil {
		return err
	}
	book, err := s.book(l.board())
	if err != nil {
		return err
	}
	g := &graph{}
	if err := s.plot(g, book, l); err != nil {
		return err
	}
	stream(w, func() error { return s.completeGraph(r.Context(), g, book, l) }, func(p progress) graphView {
		g.mu.Lock()
		defer g.mu.Unlock()
		left := 0
		for _, v := range g.points {
			if v.Note == notSearched {
				left++
			}
		}
		return graphView{slices.Clone(g.points), left, p}
	})
	return nil
}

// plot fills a graph with what is known without a search.
func (s *server) plot(g *graph, book *contractBook, l line) error {
	var points []value
	verdicts := s.along(book, l)
	for ply, state := range l.history() {
		at := l.at(state)
		v := value{Result: unknown}
		switch end := state.Ending(); {
		case end.Over():
			v.Result = resultOf(phase.Of(end.Outcome, colourOf(state, state.SeatToMove())))
		case at.coloursAreSettled():
			v.Result = resultOf(phase.Of(verdicts[ply].winner, state.Position().ToMove))
			v.Source = verdicts[ply].basis.Source()
		default:
			f, err := newFindings(&s.proofs, at)
			if err != nil {
				return err
			}
			v = f.snapshot().Position
		}
		points = append(points, s.point(at, v))
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.points = points
	return nil
}

func colourOf(g game.Game, seat game.Seat) game.Colour {
	if g.SeatOf(game.Black) == seat {
		return game.Black
	}
	return game.White
}

// point turns the mover's value into seat 1's, with the latest estimate if it is not proved.
func (s *server) point(at line, v value) value {
	kept, ok := s.estimates.get(situation{at.current, at.swap})
	switch {
	case v.Result != unknown:
	case ok:
		v = kept
	default:
		v.Note = notSearched
	}
	if at.current.SeatToMove() != game.FirstSeat {
		return v.forOpponent()
	}
	return v
}

// keepChance notes the estimate of a position for the graphs of later requests.
func (s *server) keepChance(f *findings) {
	if v := f.snapshot().Position; v.Result == unknown {
		s.keepEstimate(f.line, v.Estimate)
	}
}

// keepEstimate keeps the mover's chance, unless a longer search has given one. Nil says that the engine has no figure.
func (s *server) keepEstimate(at line, chance *share) {
	key := situation{at.current, at.swap}
	switch old, _ := s.estimates.get(key); {
	case chance == nil:
		s.estimates.put(key, value{Result: unknown, Note: beyondSearch})
	case old.visits() <= chance.Playouts:
		s.estimates.put(key, value{Result: unknown, Estimate: chance})
	}
}

// completeGraph proves the line backwards from its end for as long as that is easy, and estimates the rest.
func (s *server) completeGraph(ctx context.Context, g *graph, book *contractBook, l line) error {
	history := l.history()
	for ply, state := range slices.Backward(history) {
		if g.points[ply].Result != unknown {
			continue
		}
		v, err := s.solve(ctx, state.Position(), graphProofTime)
		if err == nil {
			err = s.remember(book, state.Position(), v)
		}
		if err != nil {
			return err
		}
		if !v.known() {
			break
		}
	}
	if err := s.plot(g, book, l); err != nil {
		return err
	}
	for ply, state := range history {
		if g.points[ply].Note != notSearched || ctx.Err() != nil {
			continue
		}
		if err := s.estimatePosition(ctx, book, l.at(state)); err != nil {
			return err
		}
		g.mu.Lock()
		g.points[ply] = s.point(l.at(state), value{Result: unknown})
		g.mu.Unlock()
	}
	return s.plot(g, book, l)
}

// estimatePosition finds the mover's chance with a short search, and keeps it unless that was cut short.
func (s *server) estimatePosition(ctx context.Context, book *contractBook, at line) error {
	if !at.coloursAreSettled() || isContract(at.current.Position()) { // which has the scale of the pass
		f, err := newFindings(&s.proofs, at)
		if err == nil {
			err = s.estimateMoves(ctx, f, graphPlayoutsOfAllMoves)
		}
		if err == nil && ctx.Err() == nil {
			s.keepChance(f)
		}
		return err
	}
	p, config := at.current.Position(), s.engine(at.board())
	config.Playouts = graphPlayouts
	a, err := estimate.Search(ctx, p, config)
	if err != nil || ctx.Err() != nil {
		return err
	}
	visits := a.Moves[0].Visits
	if a.Engine != estimate.PlayoutEngine {
		visits /= playoutsAVisit
	}
	s.keepEstimate(at, &share{Chance: a.WinRate, Playouts: visits})
	return s.remember(book, p, wonBy(a.Proved))
}
