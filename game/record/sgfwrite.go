package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"unlur/game"
)

// application is the AP property of the SGF that this package writes.
const application = "unlur:1"

func tag(c game.Colour) string { return "BW"[c : c+1] }

func (r *Record) encodeSGF(last *game.Game) (string, error) {
	if err := r.requireKind(game.Hex); err != nil {
		return "", err
	}
	history, err := r.History()
	if err != nil {
		return "", err
	}
	b := r.Board
	var out strings.Builder
	fmt.Fprintf(&out, "(;AP[%s]CA[UTF-8]FF[4]GM[11]SZ[%s]", application, strings.Replace(b.Size(), "x", ":", 1))
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	for c := game.Black; c <= game.White; c++ {
		if name := cleanName(r.Players[history[0].SeatOf(c)-game.FirstSeat]); name != "" {
			fmt.Fprintf(&out, "P%s[%s]", tag(c), escape.Replace(name))
		}
	}
	for c := game.Black; c <= game.White; c++ {
		if history[0].SeatOf(c) == r.winnerSeat(last) {
			fmt.Fprintf(&out, "RE[%s+]", tag(c))
		}
	}
	for i, s := range r.Steps {
		if i%12 == 0 {
			out.WriteByte('\n')
		}
		if s.SetUp != nil {
			s.SetUp.writeSGF(&out, b)
			continue
		}
		fmt.Fprintf(&out, ";%s[%s]", tag(s.actor(&history[0])), b.MoveName(s.Move))
		history = history[1:]
	}
	return out.String() + ")\n", nil
}

func (s *SetUp) writeSGF(out *strings.Builder, b *game.Board) {
	out.WriteByte(';')
	for i, cells := range [3]game.Set{s.Stones[game.Black], s.Stones[game.White], s.Clear} {
		if !cells.IsEmpty() {
			fmt.Fprintf(out, "A%c[%s]", "BWE"[i], strings.Join(b.Names(cells), "]["))
		}
	}
	fmt.Fprintf(out, "PL[%s]", tag(s.ToMove))
}

func (r *Record) encodeLittleGolem(last *game.Game) (string, error) {
	if err := r.plainGame(game.Hex); err != nil {
		return "", err
	}
	columns, rows := r.Board.Dimensions()
	moves := r.Moves()
	if columns != rows || slices.Contains(moves, game.SwapSides) || slices.Contains(moves, game.Pass) {
		return "", errors.New("it has only square boards, no pass and no swap of sides: use sgf or hexworld")
	}
	// The format has no escapes, so a name must not look like the start of a property or a game.
	plain := strings.NewReplacer("[", "{", "]", "}")
	var out strings.Builder
	fmt.Fprintf(&out, "(;FF[4]EV[null]PB[%s]PW[%s]SZ[%d]",
		plain.Replace(cleanName(r.Players[0])), plain.Replace(cleanName(r.Players[1])), columns)
	if seat := r.winnerSeat(last); seat != game.NoSeat {
		fmt.Fprintf(&out, "RE[%s]", tag(game.Colour(seat-game.FirstSeat)))
	}
	if len(moves) > 0 && moves[0] == game.Resign {
		out.WriteString("SO[littlegolem]") // No cell tells the dialect.
	}
	_, err := r.replay(r.Steps, func(before game.Game, s Step) {
		name := "resign"
		if c := s.Move.Cell(); c != game.NoCell {
			x, y := r.Board.XY(c)
			name = string([]rune{'a' + rune(x), 'a' + rune(y)})
		} else if s.Move == game.SwapPieces {
			name = "swap"
		}
		fmt.Fprintf(&out, ";%s[%s]", tag(s.actor(&before).Other()), name)
	})
	return out.String() + ")\n", err
}
