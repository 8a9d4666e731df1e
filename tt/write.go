package tt

import (
	"fmt"
	"time"

	"unlur/game"
	"unlur/tt/internal/badgerdir"
)

// This file takes entries from the queue to the disk.

const (
	flushInterval = 500 * time.Millisecond
	flushSize     = 4096          // queued records that wake the writer early
	queueLimit    = 4 * flushSize // queued records at which Put does the writing
)

// put queues an entry.
func (s *Store) put(e entry) {
	if e.Basis.IsImported() {
		s.imports.Store(true)
	}
	s.mu.Lock()
	if old, ok := s.queued[e.key]; ok {
		e = s.merge(old, e)
	}
	s.queued[e.key] = e
	waiting := len(s.queued)
	s.mu.Unlock()
	s.hasData.Store(true)
	switch {
	case waiting >= queueLimit:
		s.flush()
	case waiting >= flushSize:
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

func (s *Store) writeLoop() {
	tick := time.NewTicker(flushInterval)
	defer tick.Stop()
	for {
		select {
		case <-s.stop:
			return
		case <-s.wake:
		case <-tick.C:
		}
		s.flush()
	}
}

// flush writes the queue. Its entries can be found in s.writing meanwhile.
func (s *Store) flush() {
	s.writeMu.Lock()
	defer s.writeMu.Unlock()
	s.mu.Lock()
	batch := s.queued
	if len(batch) == 0 {
		s.mu.Unlock()
		return
	}
	s.queued, s.writing = map[key]entry{}, batch
	s.mu.Unlock()
	s.fail(badgerdir.CannotWrite(s.write(batch)))
	s.mu.Lock()
	s.writing = nil
	s.mu.Unlock()
}

func (s *Store) write(batch map[key]entry) error {
	if err := s.files.CheckRoom(); err != nil {
		return err
	}
	stored := s.db.NewTransaction(false)
	defer stored.Discard()
	out := s.db.NewWriteBatch()
	defer out.Cancel()
	for k, e := range batch {
		old, ok, err := read(stored, k)
		s.fail(err)
		if ok {
			s.mu.Lock()
			e = s.merge(old, e)
			s.mu.Unlock()
			if e.Record == old.Record {
				continue
			}
		}
		if err := s.files.Mark(e.Basis.IsImported(), game.Rules(k[rulesByte]) > game.FirstShape); err != nil {
			return err
		}
		s.changed = true
		s.records.Add(1)
		if err := out.Set([]byte(k), e.encode()); err != nil {
			return err
		}
	}
	return out.Flush()
}

// merge returns the entry to keep of two for one key, and notes it if they
// disagree on the winner. The caller holds s.mu.
func (s *Store) merge(old, fresh entry) entry {
	kept := old
	kept.Record = better(old.Record, fresh.Record)
	if kept.Record != old.Record {
		kept.refinement = fresh.refinement
	}
	switch {
	case old.Winner == fresh.Winner:
		kept.checked = old.checked || fresh.checked
	case fresh.checked, fresh.Basis > old.Basis:
		s.refuted.add(old, fresh.Winner)
		return fresh
	case fresh.Basis < old.Basis:
		s.refuted.add(fresh, old.Winner)
	case s.err == nil:
		s.err = describe(s.dir, conflict(old, fresh))
	}
	return kept
}

func conflict(old, fresh entry) error {
	err := fmt.Errorf("%w: the winner is both %s and %s in %s",
		ErrConflict, old.Winner, fresh.Winner, old.key.position())
	if old.Basis.IsImported() {
		return fmt.Errorf("%w. Both rest on imported records, so one of those is false", err)
	}
	return err
}
