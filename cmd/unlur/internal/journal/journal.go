// Package journal writes down the results of a long run as they come, so that the same
// command can go on after any stop, with no database. docs/formats.md has the format.
package journal

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"

	"unlur/experiments/batch"
	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/tt"
)

const (
	heading = "unlur-progress "
	version = "1"
)

// An Entry is what is known of a position.
type Entry struct {
	batch.Finding
	// Copied says that it was read from the run's own table, which has no checksums.
	Copied bool
}

// A Journal is a file of entries, games and notes. Once it is started, several goroutines may use it.
type Journal struct {
	// Entries has the last entry of each position. Change it only before [Journal.Start].
	Entries map[game.Position]Entry
	// Notes are lines of the caller's own, in order. Change them only before [Journal.Start].
	Notes []string

	// games has the text of each game that was played, by the hash of its setup.
	games map[string]string

	path string
	mu   sync.Mutex
	file *os.File // nil unless the journal is started
	err  error    // the first failure to write
}

// New returns an empty journal. Its file changes only in [Journal.Start].
func New(path string) *Journal {
	return &Journal{Entries: map[game.Position]Entry{}, games: map[string]string{}, path: path}
}

// Read returns the journal in a file, which need not exist. It passes over a line that is cut
// short or damaged, whose work is then done again. The caller must be the file's only user.
func Read(path string) (*Journal, error) {
	j := New(path)
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return j, nil
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	in := bufio.NewReader(f)
	first, _ := in.ReadSlice('\n')
	switch found, isJournal := strings.CutPrefix(strings.TrimSpace(string(first)), heading); {
	case len(first) > 0 && !isJournal:
		return nil, fmt.Errorf("%s is no progress file of unlur", path)
	case isJournal && found != version:
		return nil, fmt.Errorf("%s was %w", path, tt.ErrNewer)
	}
	for {
		line, err := in.ReadString('\n')
		j.readLine(line)
		if errors.Is(err, io.EOF) {
			return j, nil
		}
		if err != nil {
			return nil, err
		}
	}
}

// Start writes the file anew, and opens it for what follows. The caller must close the journal.
func (j *Journal) Start() error {
	j.err = atomicfile.Write(j.path, func(w io.Writer) error {
		_, _ = fmt.Fprintln(w, heading+version) // The flush returns any error.
		for _, note := range j.Notes {
			_, _ = io.WriteString(w, noteLine(note))
		}
		for p, e := range j.Entries {
			_, _ = io.WriteString(w, entryLine(p, e))
		}
		for setup, played := range j.games {
			_, _ = io.WriteString(w, sealed(gameKind, setup, played))
		}
		return nil
	})
	if j.err == nil {
		j.file, j.err = os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0)
	}
	return j.err
}

// Get returns the entry of a position. Without one, its winner is unknown.
func (j *Journal) Get(p game.Position) Entry {
	j.mu.Lock()
	defer j.mu.Unlock()
	if e, ok := j.Entries[p]; ok {
		return e
	}
	return Entry{Finding: batch.Finding{Move: game.NoCell}}
}

// Put keeps an entry: in memory, and in the file if that can be written.
func (j *Journal) Put(p game.Position, e Entry) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.Entries[p] != e {
		j.Entries[p] = e
		j.write(entryLine(p, e))
	}
}

// Note adds a line of the caller's own, unless it is there.
func (j *Journal) Note(text string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !slices.Contains(j.Notes, text) {
		j.Notes = append(j.Notes, text)
		j.write(noteLine(text))
	}
}

// write hands a line to the system at once, so that it outlives even SIGKILL.
func (j *Journal) write(line string) {
	if j.file != nil && j.err == nil {
		_, j.err = j.file.WriteString(line)
	}
}

// Err returns the first failure to write the file.
func (j *Journal) Err() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.err
}

// Close ends the writing, and returns the first failure.
func (j *Journal) Close() error {
	if j.file != nil {
		j.err, j.file = errors.Join(j.err, j.file.Sync(), j.file.Close()), nil
	}
	return j.err
}
