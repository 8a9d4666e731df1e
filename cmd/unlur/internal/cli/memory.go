package cli

import (
	"fmt"
	"math"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"

	"unlur/solver"
)

// minMemory catches a size whose unit was forgotten.
const minMemory = 1000

// Every thread takes memory of its own, such as a network's buffers. The first fit
// in the 200 MB beside --memory, and further ones may take up to half of it.
const (
	freeThreads    = 128
	bytesPerThread = 512 << 10
)

func threadsCharge(threads int) int64 { return int64(max(0, threads-freeThreads)) * bytesPerThread }

func mostThreads(memory int64) int { return freeThreads + int(memory/2/bytesPerThread) }

// lessThreads returns the memory that some threads leave, or an error if they do not fit.
func lessThreads(memory int64, threads int) (int64, error) {
	if threads > mostThreads(memory) {
		return 0, fmt.Errorf("--threads %d needs --memory %dMiB: raise it, or use at most %d threads",
			threads, 2*threadsCharge(threads)>>20, mostThreads(memory))
	}
	return memory - threadsCharge(threads), nil
}

// ParseMemory reads a flag --memory, or returns a usage error. An empty one gives the default.
func ParseMemory(flag string, byDefault int64) (int64, error) {
	if flag == "" {
		return byDefault, nil
	}
	size, err := tableMemory(flag, machineMemory())
	return size, Usage(err)
}

// machineMemory returns the bytes that the machine has or the process's control group allows, or 0 if neither says.
func machineMemory() uint64 {
	total, _ := memlimit.FromSystem()
	if allowed, err := memlimit.FromCgroup(); err == nil {
		return min(total, allowed)
	}
	return total
}

// tableMemory reads --memory, on a machine with the given bytes, or 0 if that is not known.
func tableMemory(flag string, machine uint64) (int64, error) {
	if flag == "" {
		if machine == 0 {
			return solver.DefaultMemory, nil
		}
		return int64(min(solver.DefaultMemory, machine/2)), nil
	}
	// The parser drops commas, which would read a decimal comma as ten times too much.
	size, err := humanize.ParseBytes(strings.TrimSpace(flag))
	switch {
	case err != nil || strings.Contains(flag, ",") || size > math.MaxInt64:
		return 0, fmt.Errorf("--memory %q is not a size that a machine has: write one such as 512MB or 1.5GiB", flag)
	case size < minMemory:
		return 0, fmt.Errorf("--memory %s is only %d bytes: give at least 1kB, with a unit as in 512MB", flag, size)
	case machine > 0 && size > machine:
		return 0, fmt.Errorf("--memory %s is more than the %s that this machine allows", flag, humanize.IBytes(machine))
	}
	return int64(size), nil
}
