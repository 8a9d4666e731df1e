package replay_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"unlur/cmd/unlur/internal/clitest"
	"unlur/cmd/unlur/internal/replay"
	"unlur/internal/gametest"
)

func TestMain(m *testing.M)    { clitest.Main(m, replay.Command) }
func TestScripts(t *testing.T) { clitest.Run(t) }

func TestAgreesWithAbstractPlay(t *testing.T) {
	games := gametest.Truth(t, "unlur-games.tsv")
	var input strings.Builder
	input.WriteString("size\tmoves\n")
	for _, g := range games {
		input.WriteString(g["size"] + "\t" + g["moves"] + "\n")
	}
	path := filepath.Join(t.TempDir(), "games.tsv")
	if err := os.WriteFile(path, []byte(input.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := exec.CommandContext(t.Context(), "unlur", "replay", "--games", path, "--format", "csv").Output()
	rows := strings.Split(strings.TrimSpace(string(out)), "\n")[1:]
	if err != nil || len(rows) != len(games) {
		t.Fatalf("got %d rows for %d games, %v", len(rows), len(games), err)
	}
	for i, g := range games {
		if want := strings.Join([]string{"unlur", g["size"], "standard", g["winner"], g["winner_seat"], g["reason"],
			""}, ","); !strings.HasPrefix(rows[i], want) {
			t.Errorf("%s: got %s, want %s", g["moves"], rows[i], want)
		}
	}
}
