// Package table is the transposition table: a hash table of fixed size that the threads of a search share.
//
// What a thread may assume: a key is compared whole, so a value is never that of
// another key; a value is read and written under a lock, so it is never torn; and
// any entry may be gone at the next call.
package table

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Key identifies an entry exactly. Tag is never zero, and Hash is a function of the rest.
type Key[C comparable] struct {
	Hash, Tag uint32
	Cells     C
}

// A Budget is the memory that some tables may take between them.
type Budget struct {
	bytes int64
	used  atomic.Int64
}

// NewBudget returns a budget of the given bytes.
func NewBudget(bytes int64) *Budget { return &Budget{bytes: bytes} }

// Bytes returns the whole budget.
func (b *Budget) Bytes() int64 { return b.bytes }

// Used returns the bytes that the tables have grown into.
func (b *Budget) Used() int64 { return b.used.Load() }

// Charge counts other memory against the budget, or with negative bytes gives it back.
func (b *Budget) Charge(bytes int64) { b.used.Add(bytes) }

const (
	ways      = 4
	shardBits = 10
	maxShards = 1 << shardBits
	// A table may grow to one part in this many of its size, even when others have used up the budget.
	assuredPart = 32
)

type bucket[C comparable, V any] struct {
	keys   [ways]Key[C]
	work   [ways]uint64
	values [ways]V
}

// A shard is a part of the table with a lock of its own. It grows by linear
// hashing, one bucket at a time, so a small search touches little memory.
type shard struct {
	sync.Mutex
	buckets, entries uint64
	touched          uint64   // the most buckets that it has had
	_                [32]byte // one cache line a shard
}

// A Table maps keys to values within a fixed size. C and V must hold no pointers.
type Table[C comparable, V any] struct {
	// Bucket i of shard s is at i*len(shards)+s, so the part in use is a prefix.
	buckets    []bucket[C, V]
	shards     []shard
	maxBuckets uint64 // of a shard
	budget     *Budget
	release    func() error
}

// New reserves a table of at most the given bytes, but of at least one bucket. It grows while the budget lasts.
func New[C comparable, V any](bytes int64, budget *Budget) (*Table[C, V], error) {
	t := &Table[C, V]{budget: budget}
	n := max(1, uint64(bytes/t.bucketBytes()))
	shards := min(maxShards, uint64(1)<<(bits.Len64(uint64(bytes)/1024)/2), uint64(1)<<(bits.Len64(n)-1))
	t.shards, t.maxBuckets = make([]shard, shards), min(n/shards, 1<<(32-shardBits))
	var err error
	t.buckets, t.release, err = reserve[bucket[C, V]](t.maxBuckets * shards)
	if err != nil {
		return nil, err
	}
	for s := range t.shards {
		t.shards[s].buckets, t.shards[s].touched = 1, 1
	}
	return t, nil
}

func (t *Table[C, V]) bucketBytes() int64 { return int64(unsafe.Sizeof(t.buckets[0])) }

// Close gives the memory back. Nothing may use the table during or after the call.
func (t *Table[C, V]) Close() error {
	for s := range t.shards {
		t.budget.used.Add(-int64(t.shards[s].touched-1) * t.bucketBytes())
	}
	t.buckets = nil
	return t.release()
}

// Clear empties the table. Nothing may use it during the call.
func (t *Table[C, V]) Clear() {
	for s := range t.shards {
		for i := range t.shards[s].buckets {
			t.at(s, i).keys = [ways]Key[C]{}
			t.at(s, i).work = [ways]uint64{}
		}
		t.shards[s].buckets, t.shards[s].entries = 1, 0
	}
}

func (t *Table[C, V]) at(shard int, i uint64) *bucket[C, V] {
	return &t.buckets[i*uint64(len(t.shards))+uint64(shard)]
}

func (t *Table[C, V]) shardOf(hash uint32) int {
	return int(hash>>(32-shardBits)) & (len(t.shards) - 1)
}

func (t *Table[C, V]) bucketOf(shard int, hash uint32) *bucket[C, V] {
	n := t.shards[shard].buckets
	mask := uint64(1)<<bits.Len64(n) - 1
	if uint64(hash)&mask >= n {
		mask >>= 1
	}
	return t.at(shard, uint64(hash)&mask)
}

// mayGrow reports whether a shard may have one more bucket, and if so pays for it.
func (t *Table[C, V]) mayGrow(s *shard) bool {
	if s.buckets < s.touched {
		return true
	}
	if s.buckets == t.maxBuckets || t.budget.Used() >= t.budget.bytes && s.buckets > t.maxBuckets/assuredPart {
		return false
	}
	s.touched++
	t.budget.used.Add(t.bucketBytes())
	return true
}

// An Entry is a locked value. Its holder must call Release before it takes another.
type Entry[V any] struct {
	Value *V
	// Work is what the value cost to find. A full bucket drops the entry with the least.
	Work *uint64
	lock *shard
}

// Release unlocks the entry.
func (e Entry[V]) Release() { e.lock.Unlock() }

// Find locks the entry for k. If there is none, it holds no lock and reports false.
func (t *Table[C, V]) Find(k Key[C]) (Entry[V], bool) {
	s := t.shardOf(k.Hash)
	lock := &t.shards[s]
	lock.Lock()
	b := t.bucketOf(s, k.Hash)
	for i := range b.keys {
		if b.keys[i] == k {
			return Entry[V]{&b.values[i], &b.work[i], lock}, true
		}
	}
	lock.Unlock()
	return Entry[V]{}, false
}

// Claim locks the entry for k. If there is none, it makes a zero one and reports false.
func (t *Table[C, V]) Claim(k Key[C]) (Entry[V], bool) {
	s := t.shardOf(k.Hash)
	lock := &t.shards[s]
	lock.Lock()
	if lock.entries > lock.buckets && t.mayGrow(lock) {
		t.split(s)
	}
	b, least := t.bucketOf(s, k.Hash), 0
	for i := range b.keys {
		if b.keys[i] == k {
			return Entry[V]{&b.values[i], &b.work[i], lock}, true
		}
		if b.work[i] < b.work[least] || b.keys[i].Tag == 0 {
			least = i
		}
	}
	if b.keys[least].Tag == 0 {
		lock.entries++
	}
	// The others pay for the one that goes. Without that, old entries would hold their places for ever.
	for i, dropped := 0, b.work[least]; i < ways; i++ {
		b.work[i] -= min(b.work[i], dropped)
	}
	var zero V
	b.keys[least], b.work[least], b.values[least] = k, 0, zero
	return Entry[V]{&b.values[least], &b.work[least], lock}, false
}

// split gives a shard one more bucket, and moves there the entries that now belong to it.
func (t *Table[C, V]) split(s int) {
	n := t.shards[s].buckets
	from, to := t.at(s, n&^(1<<(bits.Len64(n)-1))), t.at(s, n)
	t.shards[s].buckets++
	for i, k := range from.keys {
		if k.Tag != 0 && t.bucketOf(s, k.Hash) == to {
			to.keys[i], to.work[i], to.values[i] = k, from.work[i], from.values[i]
			from.keys[i], from.work[i] = Key[C]{}, 0
		}
	}
}
