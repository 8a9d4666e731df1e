package gtp

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"unlur/game"
	"unlur/game/record"
)

// load reads a record of any format, up to a number of moves if one is given.
func (e *engine) load(args []string) (string, error) {
	r, err := e.firstRecord(args[0])
	if err != nil {
		return "", failure{cannotLoadFile, err}
	}
	ply := r.Plies() - r.Ahead
	if len(args) == 2 {
		ply, err = strconv.Atoi(args[1])
		if err != nil || ply < 0 {
			return "", syntaxErrorf("%.40q is not a number of moves", args[1])
		}
	}
	r, err = r.Truncate(min(ply, r.Plies()))
	if err != nil {
		return "", failure{cannotLoadFile, err}
	}
	games, err := r.History()
	if err != nil {
		return "", failure{cannotLoadFile, err}
	}
	for _, note := range r.Notes {
		e.warn(args[0] + ": " + note)
	}
	e.reset(r.Board)
	moves := r.Moves()
	for i, g := range games {
		if i > 0 && moves[i-1] == game.Resign {
			continue
		}
		if i > 0 {
			e.history = append(e.history, e.state)
		}
		p := g.Position()
		oneStone := p.Empty().Len() == p.Board.Cells().Len()-1
		e.state = stateOf(g)
		e.swappable = p.Board.Kind() == game.Hex && i == 1 && oneStone && moves[0] != game.Pass
	}
	return "", nil
}

func (e *engine) firstRecord(path string) (*record.Record, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var first *record.Record
	var otherGame error
	defaults := record.Defaults{Kind: e.Board.Kind(), Size: e.Board.Size(), Rules: e.Board.Rules()}
	for r, err := range record.Read(f, defaults) {
		switch {
		case first != nil:
			e.warn(path + ": what follows the first record is left out")
			return first, nil
		case errors.Is(err, record.ErrOtherGame):
			otherGame = err
		case err != nil:
			return nil, err
		default:
			first = r
		}
	}
	if first == nil {
		return nil, otherGame
	}
	return first, nil
}
