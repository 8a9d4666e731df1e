package serve

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/solver/estimate"
)

// resistancePlayouts is the engine's budget in a lost position, where it only puts up a fight.
const resistancePlayouts = 16 << 10

// engine returns the engine's settings for a board. The model of --model serves its own game only.
func (s *server) engine(b *game.Board) estimate.Config {
	config := s.network
	config.Threads = s.threads
	if config.Model != nil && !config.Model.Serves(b) {
		config.Model = nil
	}
	return config
}

// study returns an error of the request if the game is over, and one of the server if its results disagree.
func (s *server) study(l line, engine estimate.Config) (*analysis.Study, error) {
	study, err := s.analyst.Study(l.Line, engine)
	if err != nil && !l.Current.Ending().Over() {
		err = refusal{err, http.StatusInternalServerError}
	}
	return study, err
}

// A snapshot is one line of an analysis. Each replaces the one before.
type snapshot struct {
	Position value   `json:"position"`
	Moves    []value `json:"moves"`
	progress
}

// analysis streams a snapshot whenever the values have changed.
func (s *server) analysis(w http.ResponseWriter, r *http.Request) error {
	l, err := s.line(r)
	if err != nil {
		return err
	}
	study, err := s.study(l, s.engine(l.board()))
	if err != nil {
		return err
	}
	stream(w, func() error { return study.Deepen(r.Context()) }, func(p progress) snapshot {
		report := study.Report()
		return snapshot{l.value(report.Position), l.values(report.Moves), p}
	})
	return nil
}

// engineMove answers with the engine's move and what is known of it.
func (s *server) engineMove(w http.ResponseWriter, r *http.Request) error {
	l, err := s.line(r)
	if err != nil {
		return err
	}
	engine := s.engine(l.board())
	deadline, _ := r.Context().Deadline()
	engine.Seed, engine.Timeout = rand.Uint64(), max(time.Until(deadline), 1)
	study, err := s.study(l, engine)
	if err != nil {
		return err
	}
	chosen, err := study.Choose(r.Context())
	if err != nil {
		return refusal{err, http.StatusInternalServerError}
	}
	if errors.Is(r.Context().Err(), context.Canceled) {
		return errStopping // the move would be a hasty one
	}
	return reply(w, l.value(chosen))
}

// A graphView has seat 1's value at the start of a line, and after each of its moves.
type graphView struct {
	Points []value `json:"points"`
	// Left is the number of points that are still to be searched. Another request goes on with them.
	Left int `json:"left"`
	progress
}

// chances streams the graph of a whole line, the moves after the current one included.
func (s *server) chances(w http.ResponseWriter, r *http.Request) error {
	l, err := s.line(r)
	if err != nil {
		return err
	}
	engine := s.engine(l.board())
	first, err := s.analyst.Graph(l.Line, engine)
	if err != nil {
		return refusal{err, http.StatusInternalServerError}
	}
	var latest atomic.Pointer[[]analysis.Assessment]
	update := func(points []analysis.Assessment) { latest.Store(&points) }
	update(first)
	complete := func() error { return s.analyst.CompleteGraph(r.Context(), l.Line, engine, first, update) }
	stream(w, complete, func(p progress) graphView {
		view := graphView{Points: l.values(*latest.Load()), progress: p}
		for _, point := range view.Points {
			if point.Note == analysis.NotSearched {
				view.Left++
			}
		}
		return view
	})
	return nil
}
