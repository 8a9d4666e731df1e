//go:build unix

package badgerdir

import (
	"os"

	"golang.org/x/sys/unix"
)

// lockFile always exists, so a reader needs no right to write.
const lockFile = formatFile

// FreeSpace returns the bytes that are left on a directory's disk.
func FreeSpace(dir string) (uint64, error) {
	var stat unix.Statfs_t
	if err := unix.Statfs(dir, &stat); err != nil {
		return 0, &os.PathError{Op: "statfs", Path: dir, Err: err}
	}
	return uint64(stat.Bavail) * uint64(stat.Bsize), nil //nolint:unconvert // The types differ between systems.
}
