package journal

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"unlur/internal/atomicfile"
	"unlur/tt"
)

// A Folder holds the journal of a run that has no database or output file, until that run is finished.
type Folder struct {
	*Journal
	// Dir is the folder, which the run may use for its parts of a certificate too.
	Dir string

	unlock func() // nil if the folder is not this run's
}

// partsFolder is the only thing in a folder beside the journal.
const partsFolder = "proofs"

// InCache returns the name of a run's folder in the user's cache. The name is a hash of the
// working directory and the words, which must identify the run. It is empty if the user has no cache.
func InCache(words ...any) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	here, _ := os.Getwd() // Without it, more runs share the name.
	name := sha256.Sum256(fmt.Appendln([]byte(here), words...))
	return filepath.Join(cache, "unlur", "unfinished", fmt.Sprintf("%x", name[:8]))
}

// OpenFolder starts the journal in a folder, and goes on from what is there unless fresh is set. The user
// did not ask for the folder, so a run works without it: [Journal.Err] then says why nothing is kept.
// The caller must release the folder.
func OpenFolder(dir string, fresh bool) *Folder {
	f := &Folder{Journal: New(filepath.Join(dir, "progress")), Dir: dir}
	if err := f.open(fresh); err != nil {
		f.err = err
	}
	return f
}

func (f *Folder) open(fresh bool) error {
	if f.Dir == "" {
		return errors.New("this user has no cache folder")
	}
	if err := os.MkdirAll(f.Dir, 0o777); err != nil {
		return err
	}
	unlock, err := atomicfile.Lock(f.path)
	if err != nil {
		return err
	}
	switch earlier, err := Read(f.path); {
	case err != nil && (!fresh || !errors.Is(err, tt.ErrNewer)):
		unlock()
		return err
	case fresh:
		_ = os.RemoveAll(f.Parts()) // Each part is checked before it is used.
	default:
		f.Journal = earlier
	}
	f.unlock = unlock
	return f.Start()
}

// Parts returns the folder for the parts of a certificate.
func (f *Folder) Parts() string { return filepath.Join(f.Dir, partsFolder) }

// Release closes the journal, and removes the folder if the run is finished or has left nothing to go on from.
func (f *Folder) Release(finished bool) {
	if f.unlock == nil {
		return
	}
	_ = f.Close() // What is not on disk is done again.
	if finished {
		_ = os.RemoveAll(f.Parts())
	}
	if finished || len(f.Entries)+len(f.games) == 0 {
		_ = os.Remove(f.path)
	}
	f.unlock()
	_, _ = os.Remove(f.Parts()), os.Remove(f.Dir) // only if they are empty
}

// HowToGoOn tells the user of a run that has not finished.
func (f *Folder) HowToGoOn(fresh bool) string {
	if err := f.Err(); err != nil {
		return NotKept(err)
	}
	return GoOnFrom(f.Dir, fresh)
}

// NotKept tells the user why a run could not keep its results.
func NotKept(err error) string {
	return fmt.Sprintf("They are not kept (%v). With --db DIR, the same command resumes a run", err)
}

// GoOnFrom tells the user how to go on from a file or a folder.
func GoOnFrom(place string, fresh bool) string {
	if fresh {
		return "To go on from " + place + ", run the same command without --fresh"
	}
	return "To go on from " + place + ", run the same command again"
}
