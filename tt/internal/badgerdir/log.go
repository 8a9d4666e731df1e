package badgerdir

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4/y"
)

// This file reads Badger's log of recent writes, which only a crash leaves behind.
// Badger itself takes any damage for the end of the log, and cuts off what follows.
//
// A log is a header, then entries, then zeros. An entry is two bytes of flags, three
// varints (the lengths of key and value, and an expiry time), the key with its
// version, the value, and a CRC-32C. Each transaction ends with a commit entry.

const (
	logHeaderSize = 20 // the number of an encryption key in 8 bytes, and a random vector
	// maxLogEntry is more than the size of any entry that a store writes.
	maxLogEntry = 1 << 10

	flagDeleted = 1 << 0
	flagWrite   = 1 << 6
	flagCommit  = 1 << 7
)

// A logEntry sets or deletes a key, or commits those before it.
type logEntry struct {
	flags      byte
	key, value []byte
}

// A writeLog is the contents of one log file.
type writeLog struct {
	name string
	// writes has every intact write. Each stands alone, so those without a commit are good too.
	writes []logEntry
	// The last commit follows this many writes, and ends at committedSize.
	committed, committedSize int
	// hasRoom says that the file goes on past its last entry, so that none was cut off.
	hasRoom bool
}

func readLog(dir, name string) (writeLog, error) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	log := writeLog{name: name}
	if err != nil || len(data) == 0 { // A crash can fall between making a file and filling it.
		return log, err
	}
	if len(data) < logHeaderSize || binary.BigEndian.Uint64(data) != 0 {
		return log, damaged(name, "has a bad header")
	}
	rest := log.readEntries(data)
	log.hasRoom = len(rest) >= maxLogEntry
	switch {
	case holdsLogEntry(rest):
		// A crash can tear only the last entry. With an intact one after it, this is something else.
		return log, damaged(name, "fails its checksum")
	case len(rest) > 0 && !log.hasRoom:
		return log, damaged(name, "is cut short")
	}
	return log, nil
}

// readEntries reads up to the first entry that is not intact, and returns the data from there on.
func (l *writeLog) readEntries(data []byte) []byte {
	end := logHeaderSize
	l.committedSize = end
	for {
		e, size := parseLogEntry(data[end:])
		if size == 0 {
			return data[end:]
		}
		end += size
		if e.flags == flagCommit {
			l.committed, l.committedSize = len(l.writes), end
		} else {
			e.key, e.value = bytes.Clone(e.key), bytes.Clone(e.value) // to let go of the file's zeros
			l.writes = append(l.writes, e)
		}
	}
}

// parseLogEntry returns the entry at the start of data and its size, which is 0 if it is not intact.
func parseLogEntry(data []byte) (logEntry, int) {
	if len(data) < 2 || data[0] != flagCommit && data[0]&^flagDeleted != flagWrite {
		return logEntry{}, 0
	}
	var numbers [3]int
	keyStart := 2
	for i := range numbers {
		number, size := binary.Uvarint(data[keyStart:])
		if size <= 0 || number > maxLogEntry {
			return logEntry{}, 0
		}
		numbers[i] = int(number)
		keyStart += size
	}
	valueStart := keyStart + numbers[0]
	end := valueStart + numbers[1]
	if len(data) < end+crc32.Size ||
		binary.BigEndian.Uint32(data[end:]) != crc32.Checksum(data[:end], y.CastagnoliCrcTable) {
		return logEntry{}, 0
	}
	return logEntry{data[0], data[keyStart:valueStart], data[valueStart:end]}, end + crc32.Size
}

// holdsLogEntry reports whether an intact entry starts anywhere in data.
func holdsLogEntry(data []byte) bool {
	var zeros [4096]byte
	for len(data) > 0 {
		if bytes.HasPrefix(data, zeros[:]) {
			data = data[len(zeros):]
			continue
		}
		if _, size := parseLogEntry(data); size > 0 {
			return true
		}
		data = data[1:]
	}
	return false
}
