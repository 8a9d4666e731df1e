package proof

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
)

// minShare is the least memory that is worth a thread.
const minShare = 16 << 20

// parallel checks the sections of a file on all cores, each within its share of the memory, and adds them to a
// ledger in their order. A section that is too large for its share is checked alone, with all of the memory.
type parallel struct {
	ctx     context.Context
	ledger  *ledger
	memory  int64
	threads int
	running []*task // the oldest first
	err     error   // of the first task that failed
}

// A task is the check of a section that runs beside others.
type task struct {
	raw     RawSection
	data    []byte
	sources []int64
	done    chan struct{}
	summary summary
	err     error
}

func newParallel(ctx context.Context, l *ledger, memory int64) *parallel {
	threads := max(1, min(int64(runtime.GOMAXPROCS(0)), memory/minShare))
	return &parallel{ctx: ctx, ledger: l, memory: memory, threads: int(threads)}
}

// start begins the check of a section. If an earlier one has failed it stops the reading, and finish has the error.
func (p *parallel) start(raw RawSection) (err error) {
	const expansion = 8 // A checked section takes more than this many times its compressed size.
	share := p.memory / int64(p.threads)
	if p.threads == 1 || raw.size > min(share, DefaultMemory)/expansion {
		if err = p.finish(0); err == nil {
			_, _, err = p.ledger.checkAlone(p.ctx, raw, p.memory)
		}
		return err
	}
	if err := p.finish(p.threads - 1); err != nil {
		return err
	}
	t := &task{raw: raw, done: make(chan struct{})}
	if t.data, err = io.ReadAll(raw.Data); err != nil {
		return err
	}
	t.sources, err = raw.ReadSources(p.memory)
	p.running = append(p.running, t)
	go func(unreadable error) {
		defer close(t.done)
		t.run(p.ctx, share)
		t.err = cmp.Or(t.err, unreadable)
	}(err)
	if err == nil && int64(len(t.sources)) > share/digestSize {
		return p.finish(0) // Its sources alone are over its share.
	}
	return err
}

func (t *task) run(ctx context.Context, memory int64) {
	var s *Section
	if s, t.err = checkSection(ctx, t.raw.board, bytes.NewReader(t.data), t.raw.format, memory); t.err == nil {
		t.summary = s.summary()
	}
}

// finish adds the oldest tasks to the ledger, until at most the given number are running. After an error none is.
func (p *parallel) finish(running int) error {
	for len(p.running) > running {
		t := p.running[0]
		p.running = p.running[1:]
		<-t.done
		if errors.Is(t.err, errTooLarge) {
			p.wait()
			t.run(p.ctx, p.memory)
		}
		if t.err == nil {
			t.err = p.ledger.add(t.summary, t.raw.size, t.sources)
		}
		if t.err != nil {
			p.wait()
			p.running, p.err = nil, t.raw.locate(t.err)
		}
	}
	return p.err
}

func (p *parallel) wait() {
	for _, t := range p.running {
		<-t.done
	}
}

// checkAlone checks a section as it is read, and adds it to the ledger.
func (l *ledger) checkAlone(ctx context.Context, raw RawSection, memory int64) (*Section, []int64, error) {
	s, err := checkSection(ctx, raw.board, raw.Data, raw.format, memory)
	if err != nil {
		return nil, nil, err
	}
	sources, err := raw.ReadSources(memory)
	if err != nil {
		return nil, nil, err
	}
	return s, sources, l.add(s.summary(), raw.size, sources)
}
