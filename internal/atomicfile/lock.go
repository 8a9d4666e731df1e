package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrLocked means that another run holds the lock of a file.
var ErrLocked = errors.New("another run is writing it")

// Lock makes the caller the only writer of the file at path, which need not exist, until it calls
// unlock or dies. [Write] replaces the file, so the lock is held on a hidden one beside it. A device
// or a pipe needs no lock.
func Lock(path string) (unlock func(), err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return func() {}, nil
	}
	target := resolve(path)
	lock := flock.New(filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lock"),
		flock.SetPermissions(0o666))
	for {
		held, err := lock.TryLock()
		if err == nil && !held {
			err = ErrLocked
		}
		if err != nil {
			return nil, fmt.Errorf("cannot write %s: %w", path, cause(err))
		}
		if isCurrent(lock) {
			return func() {
				_ = os.Remove(lock.Path()) // one that stays behind does no harm
				_ = lock.Unlock()
			}, nil
		}
		_ = lock.Unlock()
	}
}

// isCurrent reports whether the locked file still has its name. The last holder may have
// removed it after we opened it, and a lock on a removed file keeps nobody out.
func isCurrent(lock *flock.Flock) bool {
	locked, errLocked := lock.Stat()
	named, errNamed := os.Stat(lock.Path())
	return errLocked == nil && errNamed == nil && os.SameFile(locked, named)
}
