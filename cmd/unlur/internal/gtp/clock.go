package gtp

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"unlur/game"
)

// A clock keeps GTP's time: main time, and then periods for some moves each. The zero value sets no limit.
type clock struct {
	main, period time.Duration
	periodMoves  int
	// japanese marks KGS's byo-yomi, where a period is for one move and time_left counts the periods that remain.
	japanese bool
	players  [2]timeLeft // by colour
}

// timeLeft is what one colour has.
type timeLeft struct {
	limited bool
	time    time.Duration
	moves   int // to make in that time, or 0 in main time
}

// restart gives both colours their time for a new game.
func (c *clock) restart() {
	// In GTP a period for no moves means that there is no limit.
	limited := c.periodMoves > 0 && c.period > 0 || c.main > 0 && c.period == 0
	left := timeLeft{limited: limited, time: c.main}
	c.players = [2]timeLeft{left, left}
}

// allowance returns how long a colour may think, which is at most limit.
func (c *clock) allowance(colour game.Colour, emptyCells int, limit time.Duration) time.Duration {
	left := c.players[colour]
	if !left.limited {
		return limit
	}
	share := left.time / time.Duration(emptyCells/2+2) // as if the board were to fill up
	if left.moves > 0 {
		share = left.time / time.Duration(left.moves)
	} else if c.periodMoves > 0 {
		share += c.period / time.Duration(c.periodMoves)
	}
	// A fifth is kept back for the way to the controller.
	return max(time.Millisecond, min(limit, share-share/5))
}

// spend counts a move, for a controller that sends no time_left.
func (c *clock) spend(colour game.Colour, used time.Duration) {
	left := &c.players[colour]
	left.time = max(0, left.time-used)
	if left.moves == 1 && c.period > 0 && c.periodMoves > 0 {
		left.time, left.moves = c.period, c.periodMoves
	} else if left.moves > 1 {
		left.moves--
	}
}

// set carries out time_settings.
func (c *clock) set(args []string) (string, error) {
	main, badMain := parseSeconds(args[0])
	period, badPeriod := parseSeconds(args[1])
	moves, badMoves := parseCount(args[2])
	if err := cmp.Or(badMain, badPeriod, badMoves); err != nil {
		return "", failure{syntaxError, err}
	}
	*c = clock{main: main, period: period, periodMoves: moves}
	c.restart()
	return "", nil
}

// setBySystem carries out kgs-time_settings.
func (c *clock) setBySystem(args []string) (string, error) {
	switch system := strings.ToLower(args[0]); {
	case system == "none" && len(args) == 1:
		return c.set([]string{"0", "0", "0"})
	case system == "absolute" && len(args) == 2:
		return c.set([]string{args[1], "0", "0"})
	case system == "byoyomi" && len(args) == 4:
		return "", c.setByoYomi(args[1], args[2], args[3])
	case system == "canadian" && len(args) == 4:
		return c.set(args[1:])
	}
	return "", syntaxErrorf("use none, absolute MAIN, byoyomi MAIN PERIOD COUNT or canadian MAIN PERIOD MOVES")
}

// setByoYomi sets KGS's byo-yomi. The engine moves within one period, and so never uses one up.
func (c *clock) setByoYomi(main, period, count string) error {
	periods, err := parseCount(count)
	if err != nil {
		return failure{syntaxError, err}
	}
	if periods == 0 {
		period = "0"
	}
	if _, err := c.set([]string{main, period, "1"}); err != nil {
		return err
	}
	c.japanese = true
	return nil
}

// timeLeft sets a colour's time. Without a time it reports it, as Benzene does.
func (c *clock) timeLeft(args []string) (string, error) {
	if len(args) == 0 {
		return fmt.Sprintf("Black: %g, White: %g", c.players[game.Black].time.Seconds(),
			c.players[game.White].time.Seconds()), nil
	}
	colour, err := game.ParseColour(args[0])
	if err != nil {
		return "", failure{syntaxError, err}
	}
	if len(args) == 1 {
		return fmt.Sprintf("%g", c.players[colour].time.Seconds()), nil
	}
	left := timeLeft{limited: true}
	seconds, overdrawn := strings.CutPrefix(args[1], "-")
	left.time, err = parseSeconds(seconds)
	if err == nil && len(args) == 3 {
		left.moves, err = parseCount(args[2])
	}
	if err != nil {
		return "", failure{syntaxError, err}
	}
	if overdrawn {
		left.time = 0
	}
	if c.japanese && left.moves > 0 {
		left.time, left.moves = min(left.time, c.period), 1
	}
	c.players[colour] = left
	return "", nil
}

// maxSeconds is about thirty years, and fits a time.Duration.
const maxSeconds = 1e9

func parseSeconds(text string) (time.Duration, error) {
	seconds, err := strconv.ParseFloat(text, 64)
	if inRange := seconds >= 0 && seconds <= maxSeconds; err != nil || !inRange {
		return 0, fmt.Errorf("%.40q is not a number of seconds", text)
	}
	return time.Duration(math.Ceil(seconds * float64(time.Second))), nil
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		return 0, fmt.Errorf("%.40q is not a number of moves or periods", text)
	}
	return count, nil
}
