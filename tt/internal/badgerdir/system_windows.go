package badgerdir

import "golang.org/x/sys/windows"

// lockFile is a file of its own, since on Windows a locked file cannot be read.
const lockFile = formatFile + ".lock"

// FreeSpace returns the bytes that are left on a directory's disk.
func FreeSpace(dir string) (free uint64, err error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return free, err
}
