package table

import (
	"math/rand/v2"
	"sync"
	"testing"
)

func newTable(t *testing.T, bytes int64) *Table[uint64, testKey] {
	t.Helper()
	table, err := New[uint64, testKey](bytes, NewBudget(bytes))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := table.Close(); err != nil {
			t.Error(err)
		}
	})
	return table
}

type testKey = Key[uint64]

// key returns keys that share their hash with a neighbour, and differ from it in only one part.
func key(i uint64) testKey {
	return testKey{Hash: uint32(rand.NewPCG(i/2, 1).Uint64()), Tag: uint32(1 + i/2%2*(i%2)), Cells: i - i/2%2*(i%2)}
}

func put(table *Table[uint64, testKey], k testKey, work uint64) {
	e, _ := table.Claim(k)
	*e.Value, *e.Work = k, work
	e.Release()
}

// has reports whether the table holds k, and fails the test if it serves another key's value.
func has(t *testing.T, table *Table[uint64, testKey], k testKey) bool {
	t.Helper()
	e, ok := table.Find(k)
	if ok {
		defer e.Release()
		if *e.Value != k {
			t.Errorf("%v has the value of %v", k, *e.Value)
		}
	}
	return ok
}

func TestEntriesSurviveGrowthAndNotClear(t *testing.T) {
	const n = 10000
	for _, bytes := range []int64{3 << 20, 16 << 20} {
		table := newTable(t, bytes)
		count := func() (found int) {
			for i := range uint64(n) {
				if has(t, table, key(i)) {
					found++
				}
			}
			return found
		}
		for range 2 {
			for i := range uint64(n) {
				put(table, key(i), 1)
			}
			if found := count(); found < n*3/4 {
				t.Errorf("%d bytes kept %d of %d entries", bytes, found, n)
			}
			table.Clear()
			if count() != 0 {
				t.Errorf("%d entries survived Clear", count())
			}
		}
	}
}

func TestAFullBucketDropsTheEntryWithTheLeastWork(t *testing.T) {
	table := newTable(t, 0)
	for i, work := range []uint64{5, 9, 2, 7} {
		put(table, key(uint64(i)), work)
	}
	e, found := table.Claim(key(ways))
	if found || *e.Value != (testKey{}) || *e.Work != 0 {
		t.Errorf("a new entry holds %v, work %d", *e.Value, *e.Work)
	}
	e.Release()
	for i := range uint64(ways) {
		if has(t, table, key(i)) != (i != 2) {
			t.Errorf("entry %d is there: %t", i, i == 2)
		}
	}
}

func TestThreadsNeverSeeAnotherKeysValue(t *testing.T) {
	table := newTable(t, 16<<10)
	var threads sync.WaitGroup
	for thread := range uint64(8) {
		threads.Go(func() {
			for i := range uint64(3000) {
				put(table, key(i*(thread+1)%1000), i)
				has(t, table, key(i%1000))
			}
		})
	}
	threads.Wait()
}

func TestOldEntriesAgeOutOfAFullBucket(t *testing.T) {
	table := newTable(t, 0)
	for i := range uint64(4) {
		put(table, key(i), 10)
	}
	for i := range uint64(40) {
		put(table, key(100+i), 1)
	}
	for i := range uint64(4) {
		if has(t, table, key(i)) {
			t.Errorf("entry %d outlived four times its work in newer ones", i)
		}
	}
}

func TestTablesShareTheirBudget(t *testing.T) {
	const bytes = 2 << 20
	budget := NewBudget(bytes)
	var tables [2]*Table[uint64, testKey]
	for i := range tables {
		var err error
		tables[i], err = New[uint64, testKey](bytes, budget)
		if err != nil {
			t.Fatal(err)
		}
		for k := range uint64(50_000) {
			put(tables[i], key(k), 1)
		}
	}
	if used := budget.Used(); used < bytes*9/10 || used > bytes+bytes/assuredPart {
		t.Errorf("two full tables use %d bytes of %d", used, bytes)
	}
	for _, table := range tables {
		if err := table.Close(); err != nil {
			t.Error(err)
		}
	}
	if budget.Used() != 0 {
		t.Errorf("closed tables use %d bytes", budget.Used())
	}
}
