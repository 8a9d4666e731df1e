package gtp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/solver/estimate"
)

// An engine is the state of one session.
type engine struct {
	state
	history []state // before each move, for undo

	analyst    *analysis.Analyst
	player     estimate.Config
	timeLimit  time.Duration // of the solver's commands; zero for none
	rules      game.Rules    // for Unlur
	gameChosen bool          // by --game, so that boardsize does not change it
	guiFX      bool
	clock      clock
	warn       func(note string) // writes to standard error

	// HexGui goes on after a size is refused: it clears the board, sends its stones
	// and asks who wins. An answer for the old board would be false for the one on screen.
	refusedSize string // the last size of the form COLUMNS ROWS that failed
	mismatch    error  // set by a clear_board after that, and returned by every search
}

// analyzeCommands fills HexGui's Analyze window. A line is the type of the reply,
// a label and the command, in which %m is the colour to move.
const analyzeCommands = `string/Show Board/showboard
string/DFPN Solve State/dfpn-solve-state %m
plist/DFPN Find Winning/dfpn-solver-find-winning %m
var/DFPN Get PV/dfpn-get-pv %m
none/DFPN Clear TT/dfpn-clear-tt
param/DFPN Param/param_dfpn
param/Game Param/param_game
plist/All Legal Moves/all_legal_moves %m
string/Final Score/final_score`

func (e *engine) commands() map[string]handler {
	all := map[string]handler{
		"protocol_version":        constant("2"),
		"name":                    constant("unlur"),
		"version":                 constant(cli.Version()),
		"quit":                    constant(""),
		"gogui-interrupt":         constant(""),
		"hexgui-analyze_commands": constant(analyzeCommands),

		"boardsize":         quick("COLUMNS [ROWS]", e.boardSize),
		"unlur-board":       quick("GAME SIZE RULES", e.setBoard),
		"clear_board":       quick("", e.clearBoard),
		"play":              quick("COLOUR MOVE", e.play),
		"play-game":         quick("[MOVE...]", e.playGame),
		"komi":              quick("NUMBER", ignoreKomi),
		"time_settings":     quick("MAIN PERIOD MOVES", e.clock.set),
		"kgs-time_settings": quick("SYSTEM [MAIN PERIOD COUNT]", e.clock.setBySystem),
		"time_left":         quick("[COLOUR SECONDS MOVES]", e.clock.timeLeft),
		"undo":              quick("", e.undo),
		"loadsgf":           quick("FILE [MOVES]", e.load),
		"showboard":         quick("", e.showBoard),
		"final_score":       quick("", e.finalScore),
		"all_legal_moves":   quick("[COLOUR]", e.legalMoves),
		"param_game":        quick("[NAME VALUE]", e.gameParameters),
		"param_dfpn":        quick("[NAME VALUE]", e.solverParameters),
		"dfpn-clear-tt":     quick("", e.clearTable),

		"genmove":                  {"COLOUR", true, e.generateMove},
		"reg_genmove":              {"COLOUR", true, e.suggestMove},
		"dfpn-solve-state":         e.proving(e.solveState),
		"dfpn-solver-find-winning": e.proving(e.findWinning),
		"dfpn-get-pv":              e.proving(e.variation),
	}
	all["known_command"] = quick("NAME", func(args []string) (string, error) {
		_, known := all[strings.ToLower(args[0])]
		return strconv.FormatBool(known), nil
	})
	all["list_commands"] = quick("", func([]string) (string, error) {
		return strings.Join(slices.Sorted(maps.Keys(all)), "\n"), nil
	})
	return all
}

func quick(usage string, run func(args []string) (string, error)) handler {
	return handler{usage: usage, run: func(_ context.Context, args []string) (string, error) { return run(args) }}
}

func constant(reply string) handler {
	return quick("", func([]string) (string, error) { return reply, nil })
}

// ignoreKomi accepts what Go's controllers always send. Neither game has points.
func ignoreKomi(args []string) (string, error) {
	if _, err := strconv.ParseFloat(args[0], 64); err != nil {
		return "", syntaxErrorf("%.40q is not a number", args[0])
	}
	return "", nil
}

func (e *engine) gameParameters(args []string) (string, error) {
	switch {
	case len(args) == 0:
		return "\n[bool] allow_swap " + bit(e.player.Swap), nil
	case len(args) == 2 && args[0] == "allow_swap":
		return "", setBit(&e.player.Swap, args[1])
	}
	return "", fmt.Errorf("cannot set %.40s: use param_game allow_swap 0|1", args[0])
}

func (e *engine) solverParameters(args []string) (string, error) {
	switch {
	case len(args) == 0:
		return fmt.Sprintf("\n[bool] use_guifx %s\n[string] timelimit %g", bit(e.guiFX), e.timeLimit.Seconds()), nil
	case len(args) == 2 && args[0] == "use_guifx":
		return "", setBit(&e.guiFX, args[1])
	case len(args) == 2 && args[0] == "timelimit":
		limit, err := parseSeconds(args[1])
		if err == nil {
			e.timeLimit = limit
		}
		return "", err
	}
	return "", fmt.Errorf("cannot set %.40s: use param_dfpn use_guifx 0|1 or timelimit SECONDS; "+
		"threads and memory are flags of unlur gtp", args[0])
}

func bit(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

func setBit(to *bool, text string) error {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return fmt.Errorf("%.40q is neither 0 nor 1", text)
	}
	*to = on
	return nil
}
