package cli

import (
	"strings"
	"testing"
)

func TestTableMemory(t *testing.T) {
	const machine = 8 << 30
	for flag, want := range map[string]int64{"": 1 << 30, "512MB": 512e6, "1.5 gib": 3 << 29, "64k": 64e3,
		"8GiB": machine} {
		if got, err := tableMemory(flag, machine); got != want {
			t.Errorf("%q: got %d, %v, want %d", flag, got, err, want)
		}
	}
	for flag, want := range map[string]string{
		"9GiB": "more than the 8.0 GiB", "512": "only 512 bytes", "0": "only 0 bytes",
		"1,5GB": "not a size", "-1GB": "not a size", "99999EB": "not a size", "GB": "not a size",
	} {
		if _, err := tableMemory(flag, machine); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", flag, err, want)
		}
	}
	if got, _ := tableMemory("", 512<<20); got != 256<<20 {
		t.Errorf("the default on a small machine is %d", got)
	}
}

func TestManyThreadsTakeFromTheMemoryOrAreRefused(t *testing.T) {
	if left, err := lessThreads(1000, freeThreads); left != 1000 || err != nil {
		t.Errorf("the first threads leave %d bytes, %v", left, err)
	}
	if _, err := lessThreads(16<<20, 1024); err == nil || !strings.Contains(err.Error(), "needs --memory 896MiB") {
		t.Errorf("got %v", err)
	}
	if left, err := lessThreads(896<<20, 1024); left != 448<<20 || err != nil {
		t.Errorf("with the memory that the error names, the threads leave %d bytes, %v", left, err)
	}
}
