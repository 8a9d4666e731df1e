package record

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"unlur/game"
)

// These versions of HexGui write swap-pieces for a swap of sides. So do some later ones.
var oldHexGui = pattern(`^HexGui:0\.[0-9]($|[^0-9])`)

// An sgfGame turns the properties of a main line into a record.
type sgfGame struct {
	*Record
	sgfTree
	text     string
	inverted bool // W tags Black's moves
	toMove   game.Colour
	plies    int
	first    game.Colour // the first seat's colour at the start
}

func parseSGF(text []byte, _ Defaults) (*Record, int, error) {
	tree, length, err := scanSGF(text)
	if err != nil {
		return nil, length, err
	}
	r := &Record{Format: SGF, Steps: make([]Step, 0, len(tree.properties))}
	g := sgfGame{Record: r, sgfTree: tree, text: string(text[:length])}
	if err := g.readRoot(); err != nil {
		return nil, length, err
	}
	for i, p := range tree.properties {
		switch p.name {
		case "B", "W":
			err = g.readMove(i)
		case "AB", "AW", "AE":
			err = g.readStones(p)
		case "PL":
			err = g.readTurn(p)
		case "GM", "SZ":
			if first, _ := g.value(p.name); first != p.text() {
				err = fmt.Errorf("the game has both %s[%.20s] and %[1]s[%.20[3]s]",
					p.name, cleanName(first), cleanName(p.text()))
			}
		}
		if err != nil {
			return nil, length, &placedError{p.offset, err}
		}
	}
	g.readSeats()
	if tree.variations > 0 {
		r.notes().addf("the main line is read: %s left out", english.Plural(tree.variations, "side variation", ""))
	}
	return r, length, nil
}

// value returns the first value of a property, and whether the main line has it.
func (g *sgfGame) value(name string) (string, bool) {
	for _, p := range g.properties {
		if p.name == name {
			return p.text(), true
		}
	}
	return "", false
}

func (g *sgfGame) readRoot() error {
	if err := g.readDialect(); err != nil {
		return err
	}
	if rules, _ := g.value("RU"); !isPlainHex(rules) {
		return fmt.Errorf("unknown rule set RU[%.40s]: only standard Hex is read, so remove RU if the game is that",
			cleanName(rules))
	}
	size, ok := g.value("SZ")
	if !ok {
		size = "11"
	}
	var err error
	g.Board, err = game.NewBoard(game.Hex, strings.Replace(size[:min(len(size), 40)], ":", "x", 1), game.Standard)
	return err
}

func (g *sgfGame) colourOf(p property) game.Colour {
	if (p.name == "W") != g.inverted {
		return game.White
	}
	return game.Black
}

func (g *sgfGame) readMove(i int) error {
	p := g.properties[i]
	mover := g.colourOf(p)
	var move game.Move
	word := strings.ToLower(strings.TrimSpace(g.text[p.offset : p.offset+len(p.value)]))
	g.plies++
	switch word {
	case "resign", "forfeit":
		g.Steps = append(g.Steps, Step{Move: game.Resign, OutOfTurn: mover != g.toMove})
		return nil
	case "", "pass":
		move = game.Pass
	case "swap-sides":
		move = game.SwapSides
	case "swap", "swap-pieces":
		move = g.kindOfSwap(i, word)
	default:
		c, err := g.cell(word)
		if err != nil {
			return fmt.Errorf("move %d: %w", g.plies, err)
		}
		move = game.Place(c)
	}
	g.giveTurn(mover)
	if g.plies == 1 {
		g.first = mover
	}
	g.Steps = append(g.Steps, Step{Move: move})
	if move != game.SwapSides {
		g.toMove = mover.Other()
	}
	return nil
}

// kindOfSwap goes by the colour of the next move: after a swap of sides the
// same colour moves again. Without a next move it reads the word as HexGui does.
func (g *sgfGame) kindOfSwap(i int, word string) game.Move {
	writer, _ := g.value("AP")
	if g.Format == LittleGolem || writer == application {
		return game.SwapPieces
	}
	if next := slices.IndexFunc(g.properties[i+1:], property.isMove); next >= 0 {
		if g.properties[i+1+next].name == g.properties[i].name {
			return game.SwapSides
		}
		return game.SwapPieces
	}
	if word == "swap" || oldHexGui().MatchString(writer) {
		return game.SwapSides
	}
	return game.SwapPieces
}

// cell reads "c4", or the same cell as "cd".
func (g *sgfGame) cell(name string) (game.Cell, error) {
	if len(name) != 2 || !isLower(name[0]) || !isLower(name[1]) {
		return g.Board.ParseCell(name)
	}
	c := g.Board.At(int(name[0]-'a'), int(name[1]-'a'))
	if c == game.NoCell {
		return c, fmt.Errorf("cell %s is off the board (hex, size %s)", name, g.Board.Size())
	}
	return c, nil
}

// setUp returns the set-up that follows the last move, and adds it if there is none.
func (g *sgfGame) setUp() *SetUp {
	if len(g.Steps) == 0 || g.Steps[len(g.Steps)-1].SetUp == nil {
		g.Steps = append(g.Steps, Step{Move: game.NoMove, SetUp: &SetUp{ToMove: g.toMove}})
	}
	return g.Steps[len(g.Steps)-1].SetUp
}

func (g *sgfGame) giveTurn(c game.Colour) {
	if c != g.toMove {
		g.setUp().ToMove = c
		g.toMove = c
	}
}

func (g *sgfGame) readTurn(p property) error {
	c, err := game.ParseColour(strings.NewReplacer("1", "b", "2", "w").Replace(string(p.value)))
	if err != nil {
		return fmt.Errorf("PL[%.20s] names no colour: use B or W", cleanName(string(p.value)))
	}
	g.giveTurn(c)
	if g.plies == 0 {
		g.first = c
	}
	return nil
}

// readStones reads a cell, or a block of cells given by two corners.
func (g *sgfGame) readStones(p property) error {
	word := strings.ToLower(p.text())
	if word == "" {
		return nil
	}
	from, to, block := strings.Cut(word, ":")
	if !block {
		to = from
	}
	var xs, ys [2]int
	for i, name := range [2]string{from, to} {
		c, err := g.cell(name)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		xs[i], ys[i] = g.Board.XY(c)
	}
	var cells game.Set
	for y := min(ys[0], ys[1]); y <= max(ys[0], ys[1]); y++ {
		for x := min(xs[0], xs[1]); x <= max(xs[0], xs[1]); x++ {
			cells = cells.With(g.Board.At(x, y))
		}
	}
	s := g.setUp()
	for name, set := range map[string]*game.Set{"AB": &s.Stones[game.Black], "AW": &s.Stones[game.White],
		"AE": &s.Clear} {
		*set = set.Minus(cells)
		if name == p.name {
			*set = set.Union(cells)
		}
	}
	return nil
}

// readSeats reads PB, PW and RE, which name the players by their colours before any swap.
func (g *sgfGame) readSeats() {
	for c, name := range [2]string{"PB", "PW"} {
		player, _ := g.value(name)
		player = g.charset.decode(player)
		if g.Format == SGF {
			player = unescape([]byte(player))
		}
		g.Players[game.Colour(c)^g.first] = cleanName(player)
	}
	result, _ := g.value("RE")
	letter, _, _ := strings.Cut(result, "+")
	if c, err := game.ParseColour(letter); err == nil {
		g.Winner = game.SecondSeat
		if c == g.first {
			g.Winner = game.FirstSeat
		}
	}
}
