package game

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"unlur/internal/enum"
)

var (
	aroundEquals  = regexp.MustCompile(`\s*=\s*`)
	beforeSetting = regexp.MustCompile(`\s*[,;]\s*(\w+=)?|\s+(\w+=)`)
)

// ParseRules reads a name, settings, or a name and then settings, as in "no-foul,ban=0". What is not set is as in
// [Standard]. Letter case is free, and semicolons or spaces may stand for the commas. The two words of a name may be
// joined by any dash, by an underscore, by a space or by nothing.
func ParseRules(text string) (Rules, error) {
	if i := slices.IndexFunc(named, func(n namedRules) bool { return n.name == text }); i >= 0 {
		return named[i].rules, nil
	}
	plain := aroundEquals.ReplaceAllString(strings.ToLower(strings.TrimSpace(text)), "=")
	parts := strings.Split(beforeSetting.ReplaceAllString(plain, ",$1$2"), ",")
	s, given := Standard.Settings(), map[string]bool{}
	if !strings.Contains(parts[0], "=") {
		first := withoutJoints(parts[0])
		i := slices.IndexFunc(named, func(n namedRules) bool { return withoutJoints(n.name) == first })
		if i < 0 {
			return 0, fmt.Errorf("unknown rule set %.60q: use %s, or settings such as ban=2",
				text, strings.Join(RuleNames(), ", "))
		}
		s, parts = named[i].Settings, parts[1:]
	}
	if s.Opening != ByContract {
		s.Ban = Standard.Settings().Ban // in case a contract is set
	}
	for _, part := range parts {
		key, value, isSetting := strings.Cut(part, "=")
		var err error
		switch {
		case !isSetting:
			err = fmt.Errorf("%.40q is no setting, such as ban=2: only the first part may be a name", part)
		case given[key]:
			err = fmt.Errorf("%s is set twice", key)
		default:
			err = s.set(key, value)
		}
		if err != nil {
			return 0, fmt.Errorf("rule set %.80q: %w", text, err)
		}
		given[key] = true
	}
	// Without a contract, neither no ban nor the standard one says anything.
	if s.Opening != ByContract && s.Ban <= 1 {
		s.Ban = 0
	}
	r, err := s.Rules()
	if err != nil {
		return 0, fmt.Errorf("rule set %.80q: %w", text, err)
	}
	return r, nil
}

func (s *Settings) set(key, value string) (err error) {
	switch key {
	case "black", "white":
		c, _ := ParseColour(key) // It is one.
		s.Goal[c], err = enum.Parse[Shapes]("goal", value, shapesNames[Line:])
		s.Goal[c] += Line
	case "fouls":
		var choice uint8
		choice, err = enum.Parse[uint8]("value of fouls", value, []string{"lose", "ignore"})
		s.Fouls = choice == 0
	case "ban":
		if s.Ban, err = strconv.Atoi(value); err != nil || s.Ban < 0 {
			err = fmt.Errorf("ban=%.20s is not a number of rings", value)
		}
	case "opening":
		err = s.setOpening(withoutJoints(value))
	default:
		err = fmt.Errorf("unknown setting %.20q: use black, white, fouls, ban or opening", key)
	}
	return err
}

var laidOpening = regexp.MustCompile(`^(?:(pie)|handicap)(\d{0,3})$`)

func (s *Settings) setOpening(value string) error {
	switch laid := laidOpening.FindStringSubmatch(value); {
	case value == "contract":
		s.Opening, s.Stones = ByContract, 0
	case value == "none":
		s.Opening, s.Stones = ByHandicap, 1
	case laid == nil:
		return fmt.Errorf("unknown opening %.20q: use contract, none, pie, pie-K or handicap-K, for K stones", value)
	default:
		s.Stones, _ = strconv.Atoi(cmp.Or(laid[2], "1")) // It has only digits.
		if s.Opening = ByHandicap; laid[1] != "" {
			s.Opening = ByPie
		}
	}
	return nil
}

func withoutJoints(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) {
			return -1
		}
		return r
	}, name)
}
