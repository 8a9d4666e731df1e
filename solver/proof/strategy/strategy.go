// Package strategy plays the winner's side of a certificate. Package proof checks the certificate first, and no
// result of the checker depends on this package.
//
// strategy.go has the API, index.go finds the records of a section, and plan.go turns the checker's rules into moves.
package strategy

import (
	"context"
	"io"
	"slices"

	"unlur/game"
	"unlur/solver/proof"
)

// memoryLimit is the bytes that a [Strategy] may keep.
const memoryLimit = 2 * proof.DefaultMemory

// A Strategy is a checked certificate, kept in memory so that it can be played.
// It uses the sections that prove a win, and not those that allow a draw.
// Its methods may be called from several goroutines.
type Strategy struct {
	report   proof.Report
	results  proof.Results
	sections map[game.Position]*section // by canonical position
}

// Read checks a certificate as [proof.Verify] does, and keeps it. It refuses one that needs over 1 GiB.
func Read(ctx context.Context, r io.Reader) (*Strategy, error) { return read(ctx, r, memoryLimit) }

func read(ctx context.Context, r io.Reader, memory int64) (_ *Strategy, err error) {
	s := &Strategy{sections: map[game.Position]*section{}}
	var offers []offer // of all sections so far
	s.report, s.results, err = proof.Trace(ctx, r, func(checked *proof.Section, data []byte, sources []int64) error {
		indexed, offered, err := index(checked, data, memory)
		if err != nil {
			return err
		}
		for _, back := range sources {
			indexed.sources = append(indexed.sources, offers[int64(len(offers))-back])
		}
		offers = append(offers, offered...)
		if !indexed.AllowsDraw && !indexed.NoPosition {
			canonical, _ := indexed.Position.Canonical()
			s.sections[canonical] = indexed
		}
		if !indexed.AllowsDraw || len(offered) > 0 {
			memory -= indexed.size()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Report tells what the certificate proves.
func (s *Strategy) Report() proof.Report { return s.report }

// Answer returns the winner of the last of some positions, and its move if it is
// the winner's turn. The positions are those of one game, in order: a certificate
// knows a position if the game has passed through that of a section, and the winner
// has played the answers since. Otherwise, and if the game is over, the results are
// [game.Unknown] and [game.NoCell].
func (s *Strategy) Answer(positions []game.Position) (winner game.Outcome, move game.Cell) {
	var current *plan
	for _, p := range positions {
		if p.Board != s.report.Start.Board {
			return game.Unknown, game.NoCell
		}
		if current != nil {
			current = current.follow(p)
		}
		if current == nil {
			current = s.planFrom(p)
		}
	}
	if current == nil || current.position.Ending().Over() {
		return game.Unknown, game.NoCell
	}
	return current.section.Winner.Wins(), current.move
}

// planFrom returns nil unless p is the position of a section, or an image of it.
func (s *Strategy) planFrom(p game.Position) *plan {
	canonical, _ := p.Canonical()
	found := s.sections[canonical]
	if found == nil {
		return nil
	}
	symmetries := p.Board.Symmetries()
	i := slices.IndexFunc(symmetries, func(by game.Symmetry) bool { return by.Position(found.Position) == p })
	start := &plan{section: found, position: p, move: game.NoCell, toBoard: symmetries[i]}
	if p.ToMove != found.Winner {
		start.enterLemma(found.conclusion[0])
		return start
	}
	return start.choose(found.conclusion, found.Position.Stones[found.Winner])
}

// ContractMove returns a pass or a stone with which the seat to move wins the game,
// given the black stones of the contract so far. [Strategy.Answer] knows every game
// that follows. The move is [game.NoMove] if the certificate proves no such win.
func (s *Strategy) ContractMove(stones game.Set) game.Move {
	contract, err := s.report.Start.Board.Contract(stones)
	if err != nil {
		return game.NoMove
	}
	return s.results.ContractMove(contract)
}
