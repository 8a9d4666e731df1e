package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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

// AddForceFlag gives a command --force, which [ClaimOutput] obeys.
func AddForceFlag(cmd *cobra.Command) {
	cmd.Flags().Bool("force", false, "replace an output file whatever it holds")
}

// A Replaceable reads an existing output file. It returns nil if the command may replace the
// file, and otherwise says what would be lost, as in "it is a certificate of another position".
type Replaceable func(old io.Reader) error

// An OutputFile is a file that a command writes once, when its work is done.
type OutputFile struct {
	flag, path  string
	force       bool
	replaceable Replaceable
	unlock      func()
}

// ClaimOutput is called before the work. It locks a flag's output file as [LockOutput] does, until the
// caller closes it. Without --force it refuses an input, and a file that is neither empty nor replaceable.
// An empty path passes.
//
// If replaceable is nil, the check waits for [OutputFile.Write], which then replaces only a file that the
// new one starts with. That suits output that is quick to make, and the same each time.
func ClaimOutput(
	cmd *cobra.Command, flag, path string, replaceable Replaceable, inputs ...string,
) (*OutputFile, error) {
	f := &OutputFile{flag: flag, path: path, replaceable: replaceable}
	f.force, _ = cmd.Flags().GetBool("force") // false for a command without the flag
	if f.force {
		inputs = nil
	}
	var err error
	if f.unlock, err = LockOutput(flag, path, inputs...); err != nil {
		return nil, err
	}
	if replaceable != nil {
		if err := f.check(replaceable); err != nil {
			f.Close()
			return nil, err
		}
	}
	return f, nil
}

// Close lets other runs write the file.
func (f *OutputFile) Close() { f.unlock() }

// Write replaces the file, whole or not at all, with what fill writes.
func (f *OutputFile) Write(fill func(io.Writer) error) error {
	if f.replaceable != nil || !f.wouldErase() {
		return atomicfile.Write(f.path, fill)
	}
	var text bytes.Buffer
	if err := fill(&text); err != nil {
		return err
	}
	err := f.check(func(old io.Reader) error {
		start, err := io.ReadAll(io.LimitReader(old, int64(text.Len())+1))
		if err == nil && !bytes.HasPrefix(text.Bytes(), start) {
			return errors.New("it holds something other than this command's output")
		}
		return err
	})
	if err != nil {
		return err
	}
	return atomicfile.WriteFile(f.path, text.Bytes())
}

// wouldErase reports whether writing would erase something, and the user has not asked for that.
func (f *OutputFile) wouldErase() bool {
	info, err := os.Stat(f.path)
	return !f.force && err == nil && info.Mode().IsRegular() && info.Size() > 0
}

func (f *OutputFile) check(replaceable Replaceable) error {
	if !f.wouldErase() {
		return nil
	}
	old, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer old.Close()
	if err := replaceable(old); err != nil {
		return Usagef("%s: %s is left as it is, since %w: choose another name, or add --force", f.flag, f.path, err)
	}
	return nil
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
