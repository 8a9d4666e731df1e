package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"unlur/experiments/atlas"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/tt"
)

// A standing is what a command says of a contract: how that is known, and Black's score with its interval.
// The figures of a mere estimate differ from one search to the next, and are left out.
type standing struct {
	basis   string
	figures string
}

func exact(basis string, black float64) standing { return measured(basis, black, black, black) }

func measured(basis string, black, low, high float64) standing {
	return standing{basis, fmt.Sprintf("%.3f (%.3f to %.3f)", black, low, high)}
}

// A row has the fields of all commands, and those of the explorer's values.
type row struct {
	Move, Basis, Source, Winner, Result, Advice string
	Chance, Low, High                           float64
	BlackWins                                   float64 `json:"black_wins"`
	Games                                       int
	Estimate                                    *row
}

// standing reads a row that gives Black's figures, or else White's.
func (r row) standing(ofWhite bool) standing {
	score := max(r.Chance, r.BlackWins)
	if r.Winner == "black" || r.Result == "win" {
		score = 1
	}
	if ofWhite {
		score, r.Low, r.High = 1-score, 1-r.High, 1-r.Low
	}
	switch {
	case r.Source != "":
		return exact(r.Source, score)
	case r.Basis == "proved" || r.Result == "win" || r.Result == "loss":
		return exact("proved", score)
	case r.Estimate != nil:
		return r.Estimate.standing(ofWhite)
	case r.Games >= recordedGames:
		return measured("measured", score, r.Low, r.High)
	}
	return standing{basis: "estimated"}
}

// recordedGames is fewer than the measured contract has. No command plays as many in this test.
const recordedGames = 100

func run(t *testing.T, input string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command("unlur", append(args, "--threads=1", "--memory=16MB")...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("unlur %s: %v: %s", args, err, &stderr)
	}
	return string(out)
}

func decode[T any](t *testing.T, lines string) (all []T) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var one T
		if err := json.Unmarshal([]byte(line), &one); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		all = append(all, one)
	}
	return all
}

func passOf(rows []row) row {
	return rows[slices.IndexFunc(rows, func(r row) bool { return r.Move == "pass" })]
}

type snapshot struct {
	Position row
	Moves    []row
}

// explore runs the explorer, and returns its first analysis of each query that knows something of the position.
func explore(t *testing.T, db string, queries ...string) (first []snapshot) {
	t.Helper()
	cmd := exec.Command("unlur", "serve", "--listen=:0", "--threads=1", "--memory=16MB", "--db", db)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = cmd.Process.Signal(os.Interrupt)
		_ = cmd.Wait() // It was interrupted.
	}()
	address, _ := bufio.NewReader(out).ReadString('\n')
	for _, query := range queries {
		response, err := http.Get(strings.TrimSpace(address) + "api/analysis?seconds=60&" + query)
		if err != nil {
			t.Fatal(err)
		}
		first = append(first, firstKnown(t, response.Body))
		_ = response.Body.Close()
	}
	return first
}

func firstKnown(t *testing.T, stream io.Reader) snapshot {
	t.Helper()
	isKnown := func(r row) bool { return r.Result != "unknown" || r.Estimate != nil }
	for lines := json.NewDecoder(stream); ; {
		var s snapshot
		if err := lines.Decode(&s); err != nil {
			t.Fatalf("the explorer found nothing: %v", err)
		}
		if i := slices.IndexFunc(s.Moves, func(r row) bool { return r.Move == "pass" }); i >= 0 &&
			isKnown(s.Moves[i]) ||
			i < 0 && isKnown(s.Position) {
			return s
		}
	}
}

// newDatabase returns the folder of a database in which Black wins two contracts of side 6. The engine gives
// both to White, so that no estimate passes for the record.
func newDatabase(t *testing.T) string {
	t.Helper()
	dir, b := filepath.Join(t.TempDir(), "db"), gametest.Unlur(t, 6, game.Standard)
	store, err := tt.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	for stone, known := range map[string]basis.Basis{"b2": basis.Proved, "b3": basis.Imported} {
		p, _ := b.Contract(gametest.Cells(t, b, stone))
		store.Put(p, tt.Record{Winner: game.BlackWins, Move: game.NoCell, Zone: b.Cells(), Basis: known})
	}
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCommandsAgree(t *testing.T) {
	six := gametest.Unlur(t, 6, game.Standard)
	played := slices.MaxFunc(atlas.Finalists(six), func(a, b atlas.Entrant) int { return cmp.Compare(a.Mean, b.Mean) })
	// A review is marked as imported if any of its positions is, so the game must not begin with b3.
	stones := strings.Split(six.FormatCells(played.Stones()), ",")
	slices.Reverse(stones)
	for _, c := range []struct {
		name, size, rules, stones string
		want                      standing
		// winner is GTP's answer, and passes says whether its engine takes Black. It takes nothing that is imported.
		winner string
		passes bool
	}{
		{"a table", "4", "standard", "b2,b3,d4,e4", exact("proved", 1), "black", true},
		{"a part of a table", "5", "standard", "e5", exact("proved", 0), "white", false},
		{"the table of other rules", "4", "open-border", "b2,b3,b4", exact("proved", 0), "white", false},
		{"the database", "6", "standard", "b2", exact("proved", 1), "black", true},
		{"the database of other rules", "6", "open-border", "b2", exact("proved", 1), "black", true},
		{"an import", "6", "standard", "b3", exact("imported", 1), "unknown", false},
		{"games", "6", "standard", strings.Join(stones, ","),
			measured("measured", played.Mean, played.Low, played.High), "unknown", true},
		{"an estimate", "6", "standard", "c3", standing{basis: "estimated"}, "unknown", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			db, passed := newDatabase(t), c.stones+",pass"
			board := []string{"--size", c.size, "--rules", c.rules, "--db", db}
			ask := func(args ...string) []row {
				return decode[row](t, run(t, "", slices.Concat(args, board, []string{"--format=json"})...))
			}
			const brief = "--timeout=1ms" // Games that need no playing come however short the time.
			link := fmt.Sprintf("size=%s&rules=%s&moves=", c.size, c.rules)
			pages := explore(t, db, link+c.stones, link+passed)
			analysed := ask("analyse", "--moves", c.stones, "--playouts=20")
			judged := ask("fairness", "--contract", c.stones, brief)[0]
			reviewed := ask("review", "--moves", passed, brief)
			got := map[string]standing{
				"analyse":                     passOf(analysed).standing(false),
				"estimate":                    ask("estimate", "--moves", c.stones, brief)[0].standing(false),
				"estimate after the pass":     ask("estimate", "--moves", passed, brief)[0].standing(false),
				"fairness":                    judged.standing(false),
				"review":                      reviewed[len(reviewed)-2].standing(false),
				"review after the pass":       passOf(reviewed).standing(false),
				"the explorer":                passOf(pages[0].Moves).standing(false),
				"the explorer after the pass": pages[1].Position.standing(true),
			}
			afterThePass := []string{"analyse", "--moves", passed, "--playouts=20"}
			said := fmt.Sprintf("white has a score of %.0f%% (%.0f%% to %.0f%%) in %d recorded games",
				100*(1-played.Mean), 100*(1-played.High), 100*(1-played.Low), played.Games)
			if c.want.basis != "measured" {
				got["analyse after the pass"] = ask(afterThePass...)[0].standing(true)
			} else if text := run(t, "", append(board, afterThePass...)...); !strings.Contains(text, said) {
				t.Errorf("after the pass, analyse says: %s", text)
			}
			for command, standing := range got {
				if standing != c.want {
					t.Errorf("%s says %v, want %v", command, standing, c.want)
				}
			}

			session := "play b " + strings.ReplaceAll(c.stones, ",", "\nplay b ") +
				"\n1 reg_genmove b\nplay b pass\n2 dfpn-solve-state w\n"
			replies := run(t, session, append(board, "gtp", brief, "--playouts=20", "--move-time=1h")...)
			if !strings.Contains(replies, "=2 "+c.winner) || strings.Contains(replies, "=1 pass") != c.passes {
				t.Errorf("gtp replies %q, want the winner %s, and a pass: %t", replies, c.winner, c.passes)
			}
			if passes := c.passes || c.want.basis == "imported"; judged.Basis == "proved" &&
				(judged.Advice == "pass") != passes {
				t.Errorf("fairness advises %s", judged.Advice)
			}
		})
	}
}

func TestAnalysisShowsTheFiguresOfTheAtlas(t *testing.T) {
	t.Parallel()
	const image = "h3"
	rows := run(t, "", "atlas", "--size=6", "--stones=1", "--format=csv", "--columns=contract,black_wins,low,high")
	analysed := run(t, "", "analyse", "--size=6", "--contract", image, "--playouts=20", "--format=csv",
		"--columns=move,chance,low,high")
	var chance, low, high float64
	_, pass, _ := strings.Cut(analysed, "\npass,")
	if _, err := fmt.Sscanf(pass, "%g,%g,%g", &chance, &low, &high); err != nil {
		t.Fatal(analysed, err)
	}
	b := gametest.Unlur(t, 6, game.Standard)
	p, _ := b.Contract(gametest.Cells(t, b, image))
	class, _ := p.Canonical()
	want := fmt.Sprintf("\n%s,%.3f,%.3f,%.3f\n", b.FormatCells(class.Stones[game.Black]), chance, low, high)
	if class == p || !strings.Contains(rows, want) {
		t.Errorf("the atlas lacks %q:\n%s", want, rows)
	}
}
