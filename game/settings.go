package game

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Rules is a rule set: the number of some [Settings], by which files store them. Hex has only [Standard].
type Rules uint16

// The rule sets that have names.
const (
	// Standard is Unlur as published: contract stones lie off the border, and a
	// move that makes only the opponent's shape loses.
	Standard Rules = iota
	// OpenBorder allows contract stones on the border, unless they make a shape.
	OpenBorder
	// NoFoul lets a player make the opponent's shape. A full board can be a draw.
	NoFoul
	// FirstShape has no contract. Black starts, and either shape wins for either colour.
	FirstShape
	// Cross is Cameron Browne's game of 2008. A Y wins and a line loses for either colour, and the opening is the pie.
	Cross Rules = 80
)

// Settings are all that a rule set of Unlur decides.
type Settings struct {
	// Goal has the shapes with which each colour wins.
	Goal [2]Shapes
	// Fouls makes a move lose that makes a shape, and not the mover's goal. Otherwise a full board may be a draw.
	Fouls   bool
	Opening Opening
	// Ban is the number of outer rings that are closed to contract stones, and 0 without a contract.
	Ban int
	// Stones is the number of black stones that seat 1 lays for a pie or a handicap, and 0 with a contract.
	Stones int
}

// An Opening is the way in which the seats come to their colours.
type Opening uint8

const (
	// ByContract lets the seats add black stones in turn. Whoever passes takes Black.
	ByContract Opening = iota
	// ByPie lets seat 1 lay some black stones. Seat 2 then plays White's first move, or takes Black by [SwapSides].
	ByPie
	// ByHandicap gives seat 1 Black, and lets it lay some stones before White's first. With one, Black simply starts.
	ByHandicap
	openings
)

func (o Opening) String() string { return [...]string{"contract", "pie", "handicap"}[o] }

// The limits of the settings on the largest board. See [Settings.fit].
const (
	maxBan    = MaxUnlurSide - 1
	maxStones = 2*MaxUnlurSide - 2
)

type namedRules struct {
	name  string
	rules Rules
	Settings
}

var named = []namedRules{
	{"standard", Standard, Settings{Goal: [2]Shapes{Y, Line}, Fouls: true, Ban: 1}},
	{"open-border", OpenBorder, Settings{Goal: [2]Shapes{Y, Line}, Fouls: true}},
	{"no-foul", NoFoul, Settings{Goal: [2]Shapes{Y, Line}, Ban: 1}},
	{"first-shape", FirstShape, Settings{Goal: [2]Shapes{Either, Either}, Opening: ByHandicap, Stones: 1}},
	{"cross", Cross, Settings{Goal: [2]Shapes{Y, Y}, Fouls: true, Opening: ByPie, Stones: 1}},
}

// RuleNames returns the names of the rule sets that have one.
func RuleNames() (names []string) {
	for _, n := range named {
		names = append(names, n.name)
	}
	return names
}

// The numbers after those of the first four names have a digit for each setting: see docs/formats.md.
const (
	firstByDigits = 4
	perWhiteGoal  = 3
	perFouls      = 3 * perWhiteGoal
	perOpening    = 2 * perFouls
	perCount      = int(openings) * perOpening
)

// Settings returns those of the rule set.
func (r Rules) Settings() Settings {
	if r < firstByDigits {
		return named[r].Settings
	}
	n := int(r - firstByDigits)
	s := Settings{
		Goal:  [2]Shapes{Shapes(1 + n%perWhiteGoal), Shapes(1 + n%perFouls/perWhiteGoal)},
		Fouls: n%perOpening < perFouls, Opening: Opening(n % perCount / perOpening),
	}
	if s.Opening == ByContract {
		s.Ban = n / perCount
	} else {
		s.Stones = n / perCount
	}
	return s
}

// Rules returns the rule set of the settings, or an error if they make no sense.
// Where either shape wins for both colours, nothing is a foul, and that setting is ignored.
func (s Settings) Rules() (Rules, error) {
	switch {
	case min(s.Goal[Black], s.Goal[White]) == 0 || max(s.Goal[Black], s.Goal[White]) > Either || s.Opening >= openings:
		return 0, fmt.Errorf("the goals %d or the opening %d are not valid", s.Goal, s.Opening)
	case s.Ban < 0 || s.Ban > maxBan:
		return 0, fmt.Errorf("ban=%d is out of range: use 0 to %d rings", s.Ban, maxBan)
	case s.Opening == ByContract && s.Stones != 0:
		return 0, fmt.Errorf("a contract has no fixed number of stones, such as %d", s.Stones)
	case s.Opening != ByContract && s.Ban != 0:
		return 0, fmt.Errorf("ban=%d closes rings to contract stones, and opening=%s has none", s.Ban, s.opening())
	case s.Opening != ByContract && (s.Stones < 1 || s.Stones > maxStones):
		return 0, fmt.Errorf("opening=%s is out of range: use 1 to %d stones", s.opening(), maxStones)
	}
	s.Fouls = s.Fouls && s.Goal != [2]Shapes{Either, Either}
	if i := slices.IndexFunc(named[:firstByDigits], func(n namedRules) bool { return n.Settings == s }); i >= 0 {
		return Rules(i), nil
	}
	n := int(s.Goal[Black]-1) + perWhiteGoal*int(s.Goal[White]-1) + perOpening*int(s.Opening) +
		perCount*(s.Ban+s.Stones)
	if !s.Fouls {
		n += perFouls
	}
	return Rules(firstByDigits + n), nil
}

// isValid reports whether some settings have that number.
func (r Rules) isValid() bool {
	again, err := r.Settings().Rules()
	return err == nil && again == r
}

// fit returns an error unless the settings make sense on a board of the given side. A shape takes at least 2·side-1
// stones, so fewer can be laid anywhere.
func (s Settings) fit(side int) error {
	switch {
	case s.Ban >= side:
		return fmt.Errorf("ban=%d closes all of side %d to the contract: use at most ban=%d", s.Ban, side, side-1)
	case s.Stones > 2*side-2:
		return fmt.Errorf("opening=%s could make a line on side %d: use at most %d stones", s.opening(), side, 2*side-2)
	}
	return nil
}

// WithContract returns the rule set with the same goals and fouls, and a contract with a ban from 0 to 10.
func (r Rules) WithContract(ban int) Rules {
	s := r.Settings()
	with, _ := Settings{Goal: s.Goal, Fouls: s.Fouls, Ban: min(max(ban, 0), maxBan)}.Rules() // They are valid.
	return with
}

// Shared returns one rule set for all that differ from r only in the opening, and so have the same winner in every
// position. It is the first of them that has a name, or else the one with the standard opening.
func (r Rules) Shared() Rules {
	s := r.Settings()
	for _, n := range named {
		if n.Goal == s.Goal && n.Fouls == s.Fouls {
			return n.rules
		}
	}
	return r.WithContract(1)
}

func (s Settings) opening() string {
	switch {
	case s.Opening == ByHandicap && s.Stones == 1:
		return "none"
	case s.Opening == ByContract || s.Stones == 1:
		return s.Opening.String()
	}
	return fmt.Sprintf("%s-%d", s.Opening, s.Stones)
}

// String returns the name of the rule set, or else the settings that differ from the standard ones.
// Those are in a fixed order, and give both goals or neither.
func (r Rules) String() string {
	if i := slices.IndexFunc(named, func(n namedRules) bool { return n.rules == r }); i >= 0 {
		return named[i].name
	}
	var parts []string
	s, standard := r.Settings(), Standard.Settings()
	if s.Goal != standard.Goal {
		parts = append(parts, "black="+s.Goal[Black].String(), "white="+s.Goal[White].String())
	}
	if !s.Fouls && s.Goal != [2]Shapes{Either, Either} {
		parts = append(parts, "fouls=ignore")
	}
	if s.Opening != ByContract {
		parts = append(parts, "opening="+s.opening())
	} else if s.Ban != standard.Ban {
		parts = append(parts, "ban="+strconv.Itoa(s.Ban))
	}
	return strings.Join(parts, ",")
}
