package record

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"unlur/game"
)

// The size, and hexworld's options for rotation, mirroring, numbering and colours.
var linkHead = pattern(`^(\d+(?:x\d+)?)?((?:r\d+|m|n|c\d)*)$`)

func parseLink(text []byte, _ Defaults) (*Record, int, error) {
	line := firstLine(text)
	link, ok := findLinkIn(line)
	if !ok {
		return nil, len(line), fmt.Errorf("%.40q is not a link to the board of hexworld.org, trmph.com or the explorer",
			line)
	}
	r, err := readLink(link.text)
	if err == nil {
		err = r.accountForLine(link)
	}
	return r, len(line), err
}

// accountForLine looks for moves and other links in the text around a link. The rest is a remark.
func (r *Record) accountForLine(link foundLink) error {
	after := link.after
	other, another := findLinkIn(after)
	if another && other.text == link.text { // Markdown's [link](link)
		after = other.after
		other, another = findLinkIn(after)
	}
	rest := slices.DeleteFunc(words(after), isFiller)
	switch {
	case another:
		r.notes().addf("a line holds one link: %.60q is left out", other.text)
	case countMoves(rest) > 0 && (countMoves(rest) == len(rest) || len(r.Steps) == 0):
		return fmt.Errorf("the moves %s stand outside the link, which holds no spaces", quote(after))
	case countMoves(rest) > 0:
		r.notes().leaveOut(after)
	}
	if countMoves(words(link.before)) > 0 {
		r.notes().leaveOut(link.before)
	}
	return nil
}

func readLink(link string) (*Record, error) {
	if isExplorerLink(link) {
		_, fragment, _ := strings.Cut(link, "#")
		return readExplorerLink(fragment)
	}
	if plain, err := url.PathUnescape(link); err == nil {
		link = plain
	}
	address, fragment, ok := strings.Cut(strings.TrimRight(link, `"`), "#")
	if !ok && !strings.Contains(link, "/") {
		address, fragment = "", link
	}
	if fragment == "" {
		return nil, errors.New("the link holds no game: its part from # on is missing")
	}
	head, moves, _ := strings.Cut(fragment, ",")
	parts := linkHead().FindStringSubmatch(strings.ToLower(head))
	onTrmph := strings.Contains(strings.ToLower(address), "trmph")
	if parts == nil || onTrmph && parts[1] == "" {
		return nil, fmt.Errorf("the link has %.20q where the board's size belongs", head)
	}
	size, options := cmp.Or(parts[1], "11"), parts[2] // as hexworld has it
	b, err := game.NewBoard(game.Hex, size[:min(len(size), 40)], game.Standard)
	if err != nil {
		return nil, err
	}
	r := &Record{Board: b, Format: HexWorld, Steps: make([]Step, 0, min(len(moves)/2, MaxSteps))}
	if err := r.readLinkMoves(moves); err != nil {
		return nil, fmt.Errorf("move %d: %w", len(r.Steps)+1, err)
	}
	if onTrmph || address == "" && options == "" && !strings.ContainsAny(moves, ":,") {
		r.Format = Trmph
		r.readTrmphSwap()
	}
	return r, nil
}

// readTrmphSwap reads a repeated first cell. On trmph the stone then changes colour where it
// stands, which is the position after its mirror image and a swap of pieces.
func (r *Record) readTrmphSwap() {
	columns, rows := r.Board.Dimensions()
	if len(r.Steps) < 2 || columns != rows {
		return
	}
	if first := r.Steps[0].Move; first.Cell() != game.NoCell && first == r.Steps[1].Move {
		r.Steps[0].Move, r.Steps[1].Move = mirror(r.Board, first), game.SwapPieces
	}
}

// mirror returns a stone's image in the long diagonal of a square board.
func mirror(b *game.Board, stone game.Move) game.Move {
	x, y := b.XY(stone.Cell())
	return game.Place(b.At(y, x))
}

// readLinkMoves reads moves that are run together. A comma marks the position on show.
func (r *Record) readLinkMoves(moves string) error {
	shown, toMove := -1, game.Black
	for moves != "" && len(r.Steps) <= MaxSteps {
		if moves[0] == ',' {
			if shown >= 0 {
				return errors.New("the link has one comma too many")
			}
			shown, moves = len(r.Steps), moves[1:]
			continue
		}
		step, n, err := r.linkStep(moves, toMove)
		if err != nil {
			return err
		}
		if step.Move != game.SwapSides && step.Move != game.Resign {
			toMove = toMove.Other()
		}
		r.Steps, moves = append(r.Steps, step), moves[n:]
	}
	if shown >= 0 {
		r.Ahead = len(r.Steps) - shown
	}
	return nil
}

// linkStep reads the first move, and returns its length.
func (r *Record) linkStep(moves string, toMove game.Colour) (Step, int, error) {
	if moves[0] != ':' {
		n := 0
		for n < len(moves) && !isDigit(moves[n]) {
			n++
		}
		for n < len(moves) && isDigit(moves[n]) {
			n++
		}
		c, err := r.Board.ParseCell(moves[:n])
		return Step{Move: game.Place(c)}, n, err
	}
	switch moves[:min(len(moves), 2)] {
	case ":s":
		return Step{Move: game.SwapPieces}, 2, nil
	case ":S":
		return Step{Move: game.SwapSides}, 2, nil
	case ":p":
		return Step{Move: game.Pass}, 2, nil
	case ":r", ":f":
		if loser, err := game.ParseColour(moves[2:min(len(moves), 3)]); err == nil {
			return Step{Move: game.Resign, OutOfTurn: loser != toMove}, 3, nil
		}
	}
	return Step{}, 0, fmt.Errorf("%.3q is none of :s, :S, :p, :rb, :rw, :fb and :fw", moves)
}

func (r *Record) encodeHexWorld() (string, error) {
	if err := r.plainGame(game.Hex); err != nil {
		return "", err
	}
	var out strings.Builder
	untilShown := len(r.Steps) - r.Ahead
	_, err := r.replay(r.Steps, func(before game.Game, s Step) {
		if untilShown == 0 {
			out.WriteByte(',')
		}
		untilShown--
		switch s.Move {
		case game.SwapPieces:
			out.WriteString(":s")
		case game.SwapSides:
			out.WriteString(":S")
		case game.Pass:
			out.WriteString(":p")
		case game.Resign:
			out.WriteString(":r" + s.actor(&before).String()[:1])
		default:
			out.WriteString(r.Board.MoveName(s.Move))
		}
	})
	return fmt.Sprintf("https://hexworld.org/board/#%sc1,%s\n", r.Board.Size(), &out), err
}

// encodeTrmph takes a record that is legal.
func (r *Record) encodeTrmph() (string, error) {
	if err := r.plainGame(game.Hex); err != nil {
		return "", err
	}
	moves := r.Moves()
	if len(moves) > 1 && moves[1] == game.SwapPieces {
		swapped := mirror(r.Board, moves[0])
		moves[0], moves[1] = swapped, swapped
	}
	columns, rows := r.Board.Dimensions()
	if columns != rows || slices.ContainsFunc(moves, func(m game.Move) bool { return m.Cell() == game.NoCell }) {
		return "",
			errors.New("it has only square boards, and no swap of sides, pass or resignation: use hexworld or sgf")
	}
	var out strings.Builder
	for _, m := range moves {
		out.WriteString(r.Board.MoveName(m))
	}
	return fmt.Sprintf("https://trmph.com/hex/board#%s,%s\n", r.Board.Size(), &out), nil
}
