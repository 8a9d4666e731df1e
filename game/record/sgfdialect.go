package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var (
	// Little Golem has no GM: the event tells its other games from Hex.
	golemHexEvent   = pattern(`^(hex\.|null$)`)
	golemOtherEvent = pattern(`^(havannah|twixt|go[0-9]*|gomoku|connect6|rev|reversi|dots|amazons|loa|breakthrough)\.`)

	// The words of RU that leave Hex as it is. The swap shows in the moves, and
	// programs that grew from Go's write Go's rule sets and settings.
	plainRules = newVocabulary(`hex standard default normal classic rule rules swap pie noswap no with without on off
		japanese chinese korean aga nz goe ing tromp taylor`)
	kataGoRules = pattern(`^(ko|score|tax)[A-Z]{3}`)
)

// isPlainHex reports whether the value of RU, which may be empty, allows the game to be refereed as Hex.
func isPlainHex(rules string) bool {
	return kataGoRules().MatchString(rules) || len(slices.DeleteFunc(plainWords(rules), plainRules.has)) == 0
}

// readDialect tells Hex SGF from Little Golem's, and both from other games.
func (g *sgfGame) readDialect() error {
	if number, ok := g.value("GM"); ok {
		if number != "11" {
			return fmt.Errorf("GM[%.20s] is not Hex, which is GM[11]", cleanName(number))
		}
		return nil
	}
	event, _ := g.value("EV")
	if golemOtherEvent().MatchString(event) {
		return fmt.Errorf("the event %.40q is not one of Hex: %w", event, ErrOtherGame)
	}
	source, _ := g.value("SO")
	fromGolem := strings.Contains(strings.ToLower(source), "littlegolem")
	if slices.ContainsFunc(g.properties, property.hasNumberedCell) {
		if fromGolem {
			return errors.New("this Little Golem game is not Hex, whose cells have two letters")
		}
		return nil // Go has no cell such as b2.
	}

	var first property
	if i := slices.IndexFunc(g.properties, property.isMove); i >= 0 {
		first = g.properties[i]
	}
	// Go starts with B, unless it has a handicap or a set-up.
	signed := fromGolem || golemHexEvent().MatchString(event) || first.name == "W"
	if !signed || g.hasMarksOfGo() && !strings.HasPrefix(event, "hex.") {
		return errors.New(
			"without GM an SGF file is a game of Go, and this is not Little Golem's Hex: add GM[11] if it is Hex")
	}
	g.Format = LittleGolem
	g.inverted = first.name == "W" || strings.EqualFold(first.text(), "resign")
	return nil
}

// hasMarksOfGo reports whether the game has a property that Little Golem never writes for Hex.
func (g *sgfGame) hasMarksOfGo() bool {
	return slices.ContainsFunc(g.properties, func(p property) bool {
		switch p.name {
		case "KM", "HA":
			return strings.Trim(p.text(), "0.") != ""
		case "AP", "RU", "AB", "AW", "PL":
			return true
		}
		return false
	})
}

// hasNumberedCell reports whether p is a move or a set-up stone on a cell such as b2.
func (p property) hasNumberedCell() bool {
	return (p.isMove() || p.name == "AB" || p.name == "AW") && slices.ContainsFunc(p.value, isDigit)
}
