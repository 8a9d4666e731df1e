package gtp

import (
	"strings"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/gametest"
)

func TestTheClockSharesOutItsTime(t *testing.T) {
	const limit, emptyCells, none = time.Minute, 16, time.Millisecond
	for commands, want := range map[string]time.Duration{
		"time_settings 0 0 0":                        limit,
		"time_settings 100 5 0":                      limit, // GTP's way to say that there is no limit
		"time_settings 100 0 0":                      8 * time.Second,
		"time_settings 0 50 10":                      4 * time.Second,
		"time_settings 100 5 1":                      12 * time.Second,
		"time_settings 9999 0 0":                     limit,
		"time_settings 0 50 10; time_left w 10 2":    4 * time.Second,
		"time_settings 600 0 0; time_left w -1 0":    none,
		"time_settings 600 5 1; time_left w -0.5 0":  4 * time.Second,
		"time_settings 600 50 10; time_left w -20 3": none,

		// In KGS's byo-yomi the last number counts periods, and in its Canadian time it counts moves.
		"kgs-time_settings byoyomi 0 1 10; time_left w 1 10":                     800 * time.Millisecond,
		"kgs-time_settings byoyomi 0 1 10; clear_board; time_left w 1 10":        800 * time.Millisecond,
		"kgs-time_settings byoyomi 200 5 3; time_left w 100 0":                   12 * time.Second,
		"kgs-time_settings byoyomi 100 5 0":                                      8 * time.Second,
		"kgs-time_settings canadian 0 1 10; time_left w 1 10":                    80 * time.Millisecond,
		"kgs-time_settings byoyomi 0 1 10; time_settings 0 1 5; time_left w 1 5": 160 * time.Millisecond,
		"kgs-time_settings absolute 100":                                         8 * time.Second,
		"time_settings 100 0 0; kgs-time_settings none":                          limit,

		// A new game resets the clock.
		"time_settings 100 0 0; time_left w 0 0; clear_board":  8 * time.Second,
		"time_settings 100 0 0; time_left w 0 0; boardsize 4":  8 * time.Second,
		"time_settings 100 0 0; time_left w 0 0; play-game a1": 8 * time.Second,
		"time_left w 0 0; clear_board":                         limit,
	} {
		e := &engine{state: start(gametest.Hex(t, 4, 4))}
		for command := range strings.SplitSeq(commands, ";") {
			r, _ := parseRequest(command)
			if _, err := r.answer(e.commands()); err != nil {
				t.Fatalf("%s: %v", command, err)
			}
		}
		if got := e.clock.allowance(game.White, emptyCells, limit); got != want {
			t.Errorf("%s: got %s, want %s", commands, got, want)
		}
	}
}
