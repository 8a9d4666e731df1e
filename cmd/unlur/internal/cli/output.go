package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"unlur/internal/atomicfile"
	"unlur/internal/table"
)

// CheckOutput refuses a flag's output file if it has no place to go or is one of the
// command's input files, before a long run and not after it. An empty path passes.
func CheckOutput(flag, path string, inputs ...string) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return Usagef("%s: there is no folder %s", flag, filepath.Dir(path))
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Usagef("%s: %s is a folder", flag, path)
	}
	for _, input := range inputs {
		if SameFile(path, input) {
			return Usagef("%s: %s is an input of this command: give the output another name", flag, path)
		}
	}
	return nil
}

// SameFile reports whether two names stand for one regular file. The name "-" is standard input.
func SameFile(a, b string) bool {
	stat := func(path string) (os.FileInfo, error) {
		if path == "-" {
			return os.Stdin.Stat()
		}
		return os.Stat(path)
	}
	first, errA := stat(a)
	second, errB := stat(b)
	return errA == nil && errB == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

// LockOutput is [CheckOutput], and then keeps other runs from writing the file until the caller calls unlock.
func LockOutput(flag, path string, inputs ...string) (unlock func(), err error) {
	if err := CheckOutput(flag, path, inputs...); err != nil {
		return nil, err
	}
	if path == "" {
		return func() {}, nil
	}
	return atomicfile.Lock(path)
}

// FormatOf returns the format of a table that goes to the named file: that of --format if
// it was given, or else the one that the name ends in, or else the fallback.
func FormatOf(cmd *cobra.Command, path string, fallback table.Format) table.Format {
	if cmd.Flags().Changed("format") {
		return Format(cmd)
	}
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")) {
	case ".csv":
		return table.FormatCSV
	case ".tsv":
		return table.FormatTSV
	case ".json", ".jsonl":
		return table.FormatJSON
	case ".tex":
		return table.FormatLaTeX
	}
	return fallback
}

// Stopped returns the error of a run that Ctrl-C or SIGTERM cut short. The text says what was kept, and how to go on.
func Stopped(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrInterrupted, fmt.Sprintf(format, args...))
}
