package analysis

import (
	"errors"
	"slices"
	"sync"

	"unlur/experiments/contracts"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/game/basis"
	"unlur/solver/estimate"
)

// A Study collects what is known of the moves of one game, and what searches add to it.
// [Study.Report] may be called while another of its methods runs.
type Study struct {
	analyst *Analyst
	line    Line
	engine  estimate.Config
	// certified is the move with which the certificate wins, or [game.NoMove].
	certified game.Move
	// expected is the move that the report on the position before gave here, or [game.NoMove].
	expected game.Move

	mu sync.Mutex
	// position is the verdict on the position. In the contract that is the one after a pass.
	position Verdict
	// phase is the mover's score, if a search of the contract phase has proved it.
	phase   provedScore
	games   panel.Score // that [Study.UseGames] gave
	options []option
}

// An option is a legal move.
type option struct {
	move  game.Move
	after game.Game
	// colour is the mover's afterwards. After a contract stone it is what a pass would leave them.
	colour game.Colour
	// class is the canonical position after the move, and Verdict is on that class, without a move.
	class game.Position
	Verdict
	// phase is what the certificate, or a search of the contract phase, proves of a move in the contract.
	phase provedScore
	// opinion is the engine's estimate, or nil before it has one.
	opinion *estimate.Option
}

// Study starts from all that is proved already of a line's current game. The engine gives the estimates and, unless
// a method says otherwise, the budget. A finished game is an error.
func (a *Analyst) Study(l Line, engine estimate.Config) (*Study, error) {
	g := l.Current
	if g.Ending().Over() {
		return nil, errors.New("the game is over")
	}
	history, ply := l.History(), g.Plies()-l.Start.Plies()
	positions := slices.Clip(positionsOf(history[:ply+1]))
	engine.Swap = l.Swap
	s := &Study{analyst: a, line: l, engine: engine, expected: game.NoMove, phase: unproved}
	s.engine.Known, s.certified = s.known, a.certifiedMove(g, positions)
	if reply, ok := a.replies.get(l.situation()); ok {
		s.expected = reply
	}
	l.eachMove(func(m game.Move, after game.Game) {
		o := option{move: m, after: after, colour: game.White, Verdict: noVerdict, phase: unproved}
		o.class = classOf(after.Position())
		if after.SeatOf(game.Black) == g.SeatToMove() {
			o.colour = game.Black
		}
		if after.InContract() && a.certifiedMove(after, nil) != game.NoMove {
			o.phase = provedScore{contracts.ExactScore(0), basis.Proved}
		}
		s.options = append(s.options, o)
	})
	if g.InContract() && s.certified.Cell() != game.NoCell {
		s.provePhaseMove(s.certified, provedScore{contracts.ExactScore(1), basis.Proved})
	}
	verdicts := a.along(l)
	s.position = verdicts[ply]
	if ply < len(l.Moves) && l.Moves[ply] != game.Resign {
		s.learn(classOf(history[ply+1].Position()), verdicts[ply+1])
	}
	for _, o := range s.options {
		s.learn(o.class, a.lookUp(append(positions, o.after.Position())))
	}
	return s, s.conclude()
}

// certifiedMove returns the move with which the certificate wins g, or [game.NoMove].
// After the contract it needs the game's positions so far.
func (a *Analyst) certifiedMove(g game.Game, positions []game.Position) game.Move {
	switch p := g.Position(); {
	case a.Certificate == nil || a.Certificate.Report().Start.Board != p.Board:
		return game.NoMove
	case g.InContract():
		return a.Certificate.ContractMove(p.Stones[game.Black])
	case !g.TakesTurns():
		return game.NoMove
	}
	return game.Place(a.certified(positions).Move)
}

func (s *Study) option(m game.Move) *option {
	for i := range s.options {
		if s.options[i].move == m {
			return &s.options[i]
		}
	}
	return nil
}

// eachTwin visits the moves that lead to one class.
func (s *Study) eachTwin(class game.Position, visit func(*option)) {
	for i := range s.options {
		if s.options[i].class == class {
			visit(&s.options[i])
		}
	}
}

func (s *Study) learn(class game.Position, v Verdict) {
	if v.IsKnown() {
		s.eachTwin(class, func(o *option) { o.Verdict = o.or(v.withMove(game.NoCell)) })
	}
}

func (s *Study) provePhaseMove(m game.Move, score provedScore) {
	s.eachTwin(s.option(m).class, func(o *option) { o.phase = score })
}

// record adds a verdict on the position, or on any that may follow it.
func (s *Study) record(p game.Position, v Verdict) error {
	if !v.IsKnown() {
		return nil
	}
	if err := s.analyst.remember(p, v); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if p == s.line.Current.Position() {
		s.position = s.position.or(v)
	}
	s.learn(classOf(p), v)
	return s.conclude()
}

// conclude draws what follows for the position from its moves, and for the moves from the position.
func (s *Study) conclude() error {
	g := s.line.Current
	allLose := wonBy(g.Position().ToMove.Other().Wins(), basis.Proved)
	for _, o := range s.options {
		s.position = s.position.or(o.before(g, o.move))
		if o.move.Cell() != game.NoCell && o.Winner != allLose.Winner {
			allLose = noVerdict
		}
		allLose.Basis = allLose.Basis.Inherit(o.Basis)
	}
	if g.TakesTurns() && allLose.IsKnown() {
		s.position = s.position.or(allLose)
	}
	for _, o := range s.options {
		s.learn(o.class, s.position.after(g, o.move))
	}
	return s.analyst.remember(g.Position(), s.position)
}

// score returns what is proved of a move, for the seat that makes it.
func (s *Study) score(o *option) provedScore {
	forBlack := contracts.ScoreOf(o.Winner, game.Black)
	switch {
	case o.phase.IsExact():
		return o.phase
	case s.maySwap(o): // The opponent takes whichever colour is better.
		return provedScore{forBlack.Or(forBlack.ForOpponent()).ForOpponent(), o.Basis}
	case IsLaying(o.after):
		return unproved
	case !o.after.InContract():
		return provedScore{contracts.ScoreOf(o.Winner, o.colour), o.Basis}
	}
	next, _ := s.analyst.phaseScore(o.class, false)
	if !next.IsExact() && o.Winner == game.BlackWins { // It may be known from the line alone.
		next = provedScore{forBlack, o.Basis}
	}
	return provedScore{next.ForOpponent(), next.basis}
}

// maySwap reports whether the opponent may answer a move with a swap.
func (s *Study) maySwap(o *option) bool { return s.line.swapAhead() && !o.after.Ending().Over() }

// open returns one move for each class that the prover has yet to decide, and whether every move is exact.
func (s *Study) open() (open []option, allExact bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	seen, allExact := map[game.Position]bool{}, true
	for i, o := range s.options {
		if s.score(&s.options[i]).IsExact() {
			continue
		}
		allExact = false
		if !seen[o.class] && !o.IsKnown() {
			seen[o.class] = true
			open = append(open, o)
		}
	}
	return open, allExact
}

// UseGames lets games on the study's own contract stand for the value of a pass, if they show a favourite.
func (s *Study) UseGames(games panel.Score) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if games.Games > 0 && (games.Low > 0.5 || games.High < 0.5) {
		s.games = games
	}
}

// gamesOn returns the games that were measured on a contract, as the value of a pass.
func (s *Study) gamesOn(p game.Position) estimate.Option {
	if s.games.Games > 0 && p == s.line.Current.Position() {
		return optionOf(s.games)
	}
	return optionOf(s.analyst.recordedGames(p, panel.Panel{Engine: s.engine}))
}

// known is the engine's [estimate.Config.Known].
func (s *Study) known(p game.Position, m game.Move) estimate.Option {
	s.mu.Lock()
	defer s.mu.Unlock()
	var exact estimate.Option
	switch g := s.line.Current; {
	case p == g.Position() && g.InContract():
		exact = s.score(s.option(m)).option()
	case p == g.Position(): // The engine values a stone as if there were no swap.
		exact = estimate.ExactOption(s.option(m).Winner, p.ToMove, s.option(m).Basis)
	case m == game.Pass:
		v := s.analyst.LookUp(p)
		exact = estimate.ExactOption(v.Winner, game.Black, v.Basis)
	}
	if m == game.Pass && !exact.Basis.IsExact() {
		return s.gamesOn(p)
	}
	return exact
}

// knownOrPredicted is [Study.known], with the built-in atlas. That takes too long to read for a move on a clock.
func (s *Study) knownOrPredicted(p game.Position, m game.Move) estimate.Option {
	if o := s.known(p, m); o.Basis != basis.Unknown || m != game.Pass {
		return o
	}
	return predicted(p, s.engine)
}
