package batch

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// The last job is out of reach, so a run lasts until it is stopped, or until --timeout leaves that position unknown.
const endlessJobs = "size,stones,budget,split\n3,3-7,1h,0\n8,0,1h,0\n"

func TestTheSameCommandGoesOnAfterAnyStop(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it needs signals, and a cache folder that follows XDG_CACHE_HOME")
	}
	for name, c := range map[string]struct {
		out, format string
		signal      os.Signal
	}{
		"CSV, killed":            {"t.csv", "csv", os.Kill},
		"text, killed":           {"t.txt", "text", os.Kill},
		"LaTeX, terminated":      {"t.tex", "latex", syscall.SIGTERM},
		"printed, killed":        {"", "json", os.Kill},
		"printed, after Ctrl-C":  {"", "csv", os.Interrupt},
		"printed as text, ended": {"", "text", syscall.SIGTERM},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			jobs, short := filepath.Join(dir, "jobs.csv"), filepath.Join(dir, "short.csv")
			out, shortJobs := filepath.Join(dir, c.out), strings.Replace(endlessJobs, "0,1h", "0,1ms", 1)
			for path, text := range map[string]string{jobs: endlessJobs, short: shortJobs} {
				if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want := start(t, "batch", short, "--format", c.format, "--memory", "32MB").output(t)
			args := []string{"batch", jobs, "--memory", "32MB", "--threads", "1", "--out", out}
			progress := out + ".progress"
			if c.out == "" {
				args = append(args[:6], "--format", c.format)
				progress = filepath.Join(cacheOf(t), "unlur/unfinished/*/progress")
			}

			run := start(t, args...)
			run.await(func() bool {
				files, _ := filepath.Glob(progress)
				text, _ := os.ReadFile(strings.Join(files, ""))
				return strings.Count(string(text), "\nresult\t")-strings.Count(string(text), "\tunknown\t") == 19
			})
			if c.out != "" {
				wantRefusal(t, "another run is writing it", args...)
			}
			_ = run.Process.Signal(c.signal)
			run.wait(t)
			if c.signal != os.Kill {
				shown, _ := os.ReadFile(out)
				told := strings.Contains(run.stderr.String(), "19 of 20 positions are solved. To go on from")
				hasRows := strings.Contains(string(shown)+run.stdout.String(), "b2,b3,c2")
				if !told || !hasRows || run.ProcessState.ExitCode() != 130 {
					t.Errorf("%s, with:\n%s%s%s", run.ProcessState, shown, &run.stdout, &run.stderr)
				}
			}

			got := start(t, append(args, "--timeout", "1ns")...).output(t) // too short to solve anything again
			if file, err := os.ReadFile(out); err == nil {
				got = string(file)
			}
			if left, _ := filepath.Glob(filepath.Join(cacheOf(t), "unlur/unfinished/*")); got != want || len(left) > 0 {
				t.Errorf("left %v, and got:\n%s\nwant:\n%s", left, got, want)
			}
		})
	}
}
