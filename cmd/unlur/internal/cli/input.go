package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// Open opens a file that the user named, or standard input for "-". A file that
// cannot be opened is a usage error. Ctrl-C ends any wait for the input.
func Open(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	ctx := cmd.Context()
	if path == "-" {
		return untilDone(ctx, io.NopCloser(cmd.InOrStdin())), nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil || info.Mode().IsRegular():
		f, err := os.Open(path)
		if err != nil {
			return nil, Usage(err)
		}
		return f, nil
	case info.IsDir():
		return nil, Usagef("%s is a folder, not a file", path)
	}
	f, err := openStream(ctx, path)
	if err != nil {
		return nil, err
	}
	return untilDone(ctx, f), nil
}

// ReadFile opens a file as [Open] does, and parses it. An error of parse gets the file's name.
func ReadFile[T any](cmd *cobra.Command, path string, parse func(io.Reader) (T, error)) (parsed T, err error) {
	in, err := Open(cmd, path)
	if err != nil {
		return parsed, err
	}
	defer in.Close()
	if parsed, err = parse(in); err != nil {
		err = fmt.Errorf("%s: %w", InputName(path), err)
	}
	return parsed, err
}

// openStream opens a pipe or a device. A named pipe opens only when it has a
// writer, and no signal ends that wait, so it is left to a goroutine.
func openStream(ctx context.Context, path string) (*os.File, error) {
	type result struct {
		file *os.File
		err  error
	}
	opened := make(chan result)
	go func() {
		f, err := os.Open(path)
		select {
		case opened <- result{f, err}:
		case <-ctx.Done():
			if err == nil {
				f.Close()
			}
		}
	}()
	select {
	case r := <-opened:
		return r.file, Usage(r.err)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// untilDone returns a reader that stops waiting for in when ctx ends. It closes in.
func untilDone(ctx context.Context, in io.ReadCloser) io.ReadCloser {
	r, w := io.Pipe()
	stop := context.AfterFunc(ctx, func() { w.CloseWithError(context.Cause(ctx)) })
	go func() {
		defer stop()
		defer in.Close()
		_, err := io.Copy(w, in)
		w.CloseWithError(err)
	}()
	return r
}

// InputName returns the name that messages use for the input of [Open].
func InputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// printNote says on standard error what was left out of an input.
func printNote(cmd *cobra.Command, path, note string) {
	cmd.PrintErrf("unlur: %s: %s\n", InputName(path), note)
}
