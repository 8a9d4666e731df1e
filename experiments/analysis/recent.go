package analysis

import "sync"

// recentEntries bounds a recent to about 10 MB.
const recentEntries = 20_000

// A recent is a map that forgets the entries which have long been out of use.
// The zero value is ready to use, from several goroutines.
type recent[K comparable, V any] struct {
	mu           sync.Mutex
	newer, older map[K]V
}

func (r *recent[K, V]) get(key K) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, ok := r.newer[key]
	if ok {
		return value, true
	}
	value, ok = r.older[key]
	if ok {
		r.add(key, value)
	}
	return value, ok
}

func (r *recent[K, V]) put(key K, value V) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.add(key, value)
}

func (r *recent[K, V]) add(key K, value V) {
	if r.newer == nil || len(r.newer) >= recentEntries {
		r.older, r.newer = r.newer, map[K]V{}
	}
	r.newer[key] = value
}

func (r *recent[K, V]) isEmpty() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.newer == nil
}

func (r *recent[K, V]) clear() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.newer, r.older = nil, nil
}
