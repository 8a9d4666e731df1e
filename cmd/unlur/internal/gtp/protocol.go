package gtp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

const (
	maxLineBytes = 64 << 10
	// maxQueued is how far the reader runs ahead of a search to find an interrupt.
	maxQueued = 1024
)

// A handler carries out one command.
type handler struct {
	// usage names the arguments. Those in brackets may be left out, and one before "..." may be repeated.
	usage string
	// searches marks a command that "# interrupt" can stop.
	searches bool
	run      func(ctx context.Context, args []string) (string, error)
}

// A request is a line of input.
type request struct {
	id, name string
	args     []string
	err      error
	ctx      context.Context
	done     context.CancelFunc
}

// serve answers commands in order, until quit or the end of the input. It tells warn the causes of failures.
func serve(ctx context.Context, in io.Reader, out io.Writer, warn func(string), handlers map[string]handler) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	queue := make(chan request, maxQueued)
	var readErr error
	go func() {
		defer close(queue)
		readErr = readRequests(ctx, in, queue, handlers)
	}()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case r, ok := <-queue:
			if !ok {
				return readErr
			}
			reply, refusal := r.answer(handlers)
			r.done()
			if f, ok := errors.AsType[failure](refusal); ok && f.cause != nil {
				warn(fmt.Sprintf("%s: %s: %v", r.name, f.text, f.cause))
			}
			if _, err := io.WriteString(out, response(r.id, reply, refusal)); err != nil {
				return err
			}
			if r.name == "quit" && refusal == nil {
				return nil
			}
		}
	}
	return ctx.Err()
}

// readRequests runs beside the searches. An interrupt belongs to the last search
// before it that has not ended, whether or not that has begun, so a script gets
// the same answers however fast it is read.
func readRequests(ctx context.Context, in io.Reader, queue chan<- request, handlers map[string]handler) error {
	lines := bufio.NewReaderSize(in, maxLineBytes)
	var searches []request
	for {
		line, err := readLine(lines)
		if err != nil && !errors.Is(err, errLongLine) {
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		searches = slices.DeleteFunc(searches, func(r request) bool { return r.ctx.Err() != nil })
		r, ok := parseRequest(line)
		if err != nil {
			r, ok = request{id: r.id, err: err}, true
		}
		if !ok {
			if strings.EqualFold(strings.Trim(line, "# \t\r\n"), "interrupt") && len(searches) > 0 {
				searches[len(searches)-1].done()
			}
			continue
		}
		r.ctx, r.done = context.WithCancel(ctx)
		if handlers[r.name].searches {
			searches = append(searches, r)
		}
		select {
		case queue <- r:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

var errLongLine = errors.New("the line is longer than the limit of 64 KiB")

// readLine returns the next line. Of one that is too long it returns the start.
func readLine(in *bufio.Reader) (string, error) {
	data, err := in.ReadSlice('\n')
	line := string(bytes.TrimPrefix(data, []byte("\ufeff")))
	if errors.Is(err, bufio.ErrBufferFull) {
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = in.ReadSlice('\n')
		}
		return line, errLongLine
	}
	if line != "" {
		err = nil
	}
	return line, err
}

// parseRequest splits a line into words, of which a quoted one may hold spaces.
// It reports false for an empty line or a comment.
func parseRequest(line string) (request, bool) {
	line = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return -1
		}
		return r
	}, line)
	var words []string
	for {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			break
		}
		var word string
		if line[0] == '"' {
			word, line, _ = strings.Cut(line[1:], `"`)
		} else {
			end := strings.IndexFunc(line+" ", func(r rune) bool { return r == '#' || unicode.IsSpace(r) })
			word, line = line[:end], line[end:]
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return request{}, false
	}
	var r request
	if strings.Trim(words[0], "0123456789") == "" {
		r.id, words = words[0], words[1:]
	}
	if len(words) > 0 {
		r.name, r.args = strings.ToLower(words[0]), words[1:]
	}
	return r, true
}

func (r request) answer(handlers map[string]handler) (string, error) {
	if r.err != nil {
		return "", r.err
	}
	h, ok := handlers[r.name]
	if !ok {
		return "", failure{text: unknownCommand}
	}
	required, _, _ := strings.Cut(h.usage, "[")
	tooMany := len(r.args) > len(strings.Fields(h.usage)) && !strings.Contains(h.usage, "...")
	if tooMany || len(r.args) < len(strings.Fields(required)) {
		return "", syntaxErrorf("use %s", strings.TrimSpace(r.name+" "+h.usage))
	}
	return h.run(r.ctx, r.args)
}

// response frames a reply. An empty line ends it, so it may hold none.
func response(id, reply string, refusal error) string {
	sign := "="
	if refusal != nil {
		sign, reply = "?", refusal.Error()
	}
	return sign + id + " " + strings.ReplaceAll(strings.TrimRight(reply, "\n"), "\n\n", "\n \n") + "\n\n"
}
