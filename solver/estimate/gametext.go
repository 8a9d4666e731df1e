package estimate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
)

// playFormat is the version of the texts below. Raise it too when a setup comes to give another game,
// so that no run mixes two ways of playing.
const playFormat = 1

type setupText struct {
	Format          int    `json:"format"`
	Game            string `json:"game"`
	Size            string `json:"size"`
	Rules           string `json:"rules"`
	Black           string `json:"black"`
	White           string `json:"white"`
	ToMove          string `json:"to_move"`
	Engine          string `json:"engine"`
	Playouts        int    `json:"playouts"`
	Endgame         int    `json:"endgame"`
	OpeningPlayouts int    `json:"opening_playouts,omitempty"`
	Swap            bool   `json:"swap,omitempty"`
	Seed            uint64 `json:"seed"`
	WeakerPlayouts  int    `json:"weaker_playouts,omitempty"`
	WhiteIsWeaker   bool   `json:"white_is_weaker,omitempty"`
}

// Encode returns the setup as a line of JSON, which names its model.
func (s Setup) Encode() []byte {
	p, b := s.Start, s.Start.Board
	text, _ := json.Marshal(setupText{ // Text and whole numbers always encode.
		playFormat, b.Kind().String(), b.Size(), b.Rules().String(),
		b.FormatCells(p.Stones[game.Black]), b.FormatCells(p.Stones[game.White]), p.ToMove.String(),
		s.Engine(), s.Playouts, s.Endgame, s.OpeningPlayouts, s.Swap, s.Seed, s.WeakerPlayouts, s.Weaker == game.White,
	})
	return text
}

// Hash returns 32 hexadecimal digits that identify the setup.
func (s Setup) Hash() string {
	sum := sha256.Sum256(s.Encode())
	return hex.EncodeToString(sum[:16])
}

// DecodeSetup reads what [Setup.Encode] returns. Its model must be built in, or among the given ones.
func DecodeSetup(text []byte, models []*Model) (s Setup, err error) {
	var t setupText
	if err := json.Unmarshal(text, &t); err != nil {
		return s, err
	}
	if t.Format != playFormat {
		return s, fmt.Errorf("the game has format %d, and this version plays format %d", t.Format, playFormat)
	}
	b, badBoard := table.ParseBoard(t.Game, t.Size, t.Rules)
	mover, badMover := game.ParseColour(t.ToMove)
	if err := errors.Join(badBoard, badMover); err != nil {
		return s, err
	}
	s = Setup{Playouts: t.Playouts, Endgame: t.Endgame, OpeningPlayouts: t.OpeningPlayouts, Swap: t.Swap, Seed: t.Seed}
	if s.WeakerPlayouts = t.WeakerPlayouts; t.WhiteIsWeaker {
		s.Weaker = game.White
	}
	if s.Start, err = b.ParsePosition(t.Black, t.White, mover); err != nil || t.Engine == PlayoutEngine {
		return s, err
	}
	for _, m := range slices.Concat(models, AllBuiltIn(b.Kind())) {
		if m.Name() == t.Engine {
			s.Model = m
			return s, nil
		}
	}
	return s, fmt.Errorf("the game needs the network %.40q, which is not built in and was not given", t.Engine)
}

type gameText struct {
	Opening  string `json:"opening,omitempty"`
	Moves    string `json:"moves"`
	Winner   string `json:"winner"`
	Imported bool   `json:"imported,omitempty"`
}

// Encode returns the game without its setup, as a line of JSON.
func (g Game) Encode() []byte {
	names := func(moves []game.Move) string { return strings.Join(g.Start.Board.MoveNames(moves), " ") }
	text, _ := json.Marshal(gameText{names(g.Opening), names(g.Moves), g.Winner.String(), g.Basis.IsImported()})
	return text
}

// DecodeGame reads what [Game.Encode] returns for a game of this setup. It checks the moves, and not the winner.
func (s Setup) DecodeGame(text []byte) (Game, error) {
	var t gameText
	if err := json.Unmarshal(text, &t); err != nil {
		return Game{}, err
	}
	g := Game{Setup: s, Basis: basis.Estimated.ImportedIf(t.Imported)}
	var errs [4]error
	var referee game.Game
	g.Opening, errs[0] = legalMoves(game.NewGame(s.Start.Board), t.Opening)
	if referee, errs[1] = game.Resume(g.first()); errs[1] == nil {
		g.Moves, errs[2] = legalMoves(referee, t.Moves)
	}
	g.Winner, errs[3] = game.ParseOutcome(t.Winner)
	isNoStone := func(m game.Move) bool { return m.Cell() == game.NoCell }
	if g.Winner == game.Unknown || slices.ContainsFunc(g.Moves, isNoStone) {
		errs[3] = errors.New("the game has no winner, or a move that is no stone")
	}
	return g, cmp.Or(errs[:]...)
}

func legalMoves(g game.Game, names string) (moves []game.Move, err error) {
	for name := range strings.FieldsSeq(names) {
		m, err := g.Position().Board.ParseMove(name)
		if err == nil {
			err = g.Play(m)
		}
		if err != nil {
			return nil, err
		}
		moves = append(moves, m)
	}
	return moves, nil
}
