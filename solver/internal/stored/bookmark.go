package stored

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"unlur/game"
	"unlur/internal/atomicfile"
	"unlur/solver/internal/core"
	"unlur/solver/internal/wire"
)

const (
	// A bookmark starts with the open positions of firstNotable nodes, and doubles that whenever it has maxMarks.
	firstNotable = 4
	maxMarks     = 1 << 14
	// A search that has cost less than leastWork leaves no file.
	leastWork = 500
	// maxBookmarks bounds the files. The oldest go.
	maxBookmarks = 1000
	savePeriod   = 20 * time.Second
)

// A Bookmark is how far the search of one position has come: the open positions that have cost most, with their
// numbers. Lemmas alone would lose the work that went into choosing between moves. It only orders work, and so
// a file that cannot be read or written is passed over. The file is a message of news and its CRC-32.
type Bookmark struct {
	path    string
	header  wire.Header
	root    game.Position
	notable atomic.Uint64

	mu     sync.Mutex
	marks  map[game.Position]mark
	saved  time.Time
	isFile bool
}

type mark struct {
	numbers core.Numbers
	nodes   uint64
	visited game.Set
}

// OpenBookmark returns the bookmark of a search, and what an earlier run has left in it. The store must not be nil.
func (s *Results) OpenBookmark(root game.Position, drawGoesTo game.Colour) (*Bookmark, []core.Attempt) {
	b := &Bookmark{header: wire.Header{Board: root.Board, DrawGoesTo: drawGoesTo}, root: root, saved: time.Now()}
	b.marks = map[game.Position]mark{}
	name := sha256.Sum256(wire.Task{Header: b.header, Position: root}.Encode())
	b.path = filepath.Join(s.Store.Dir(), "bookmarks", fmt.Sprintf("%x", name[:16]))
	b.notable.Store(firstNotable)
	attempts := b.read()
	for _, a := range attempts {
		b.Note(a)
	}
	return b, attempts
}

func (b *Bookmark) read() []core.Attempt {
	data, err := os.ReadFile(b.path)
	b.isFile = err == nil
	end := len(data) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil
	}
	news, _, err := wire.DecodeNews(data[:end])
	if err != nil || news.Header != b.header {
		return nil
	}
	return news.Attempts
}

// LeastNodes returns the cost from which a position is worth noting.
func (b *Bookmark) LeastNodes() uint64 { return b.notable.Load() }

// Nodes returns what the search has cost, in earlier runs too.
func (b *Bookmark) Nodes() uint64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.marks[b.root].nodes
}

// Note keeps the state of an open position, and now and then writes the file.
func (b *Bookmark) Note(a core.Attempt) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.marks[a.Position] = mark{a.Numbers, a.Nodes, a.Visited}
	for len(b.marks) >= maxMarks {
		least := b.notable.Add(b.notable.Load())
		maps.DeleteFunc(b.marks, func(_ game.Position, m mark) bool { return m.nodes < least })
	}
	if time.Since(b.saved) > savePeriod {
		b.save()
	}
}

// Observe notes an open position, and forgets one that has been proved.
func (b *Bookmark) Observe(p core.Progress) {
	if !p.Proved {
		b.Note(p.Attempt)
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.marks, p.Position)
}

// Close writes the file, or removes it if the search is over.
func (b *Bookmark) Close(proved bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case proved && b.isFile:
		_ = os.Remove(b.path)
	case !proved && b.marks[b.root].nodes >= leastWork:
		b.save()
	}
}

func (b *Bookmark) save() {
	news := wire.News{Header: b.header}
	for p, m := range b.marks {
		attempt := core.Attempt{Position: p, Numbers: m.numbers, Nodes: m.nodes, Visited: m.visited}
		news.Attempts = append(news.Attempts, attempt)
	}
	if !b.isFile {
		makeRoom(filepath.Dir(b.path))
	}
	data := news.Encode()
	_ = atomicfile.Write(b.path, func(w io.Writer) error {
		_, err := w.Write(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
		return err
	})
	b.saved, b.isFile = time.Now(), true
}

// makeRoom makes the folder, and removes the older half of its files if it is full.
func makeRoom(dir string) {
	_ = os.MkdirAll(dir, 0o777)
	entries, _ := os.ReadDir(dir)
	if len(entries) < maxBookmarks {
		return
	}
	var files []os.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, file := range files[:len(files)/2] {
		_ = os.Remove(filepath.Join(dir, file.Name()))
	}
}
