// Package ordered runs work in parallel, and gives the results in the order of the inputs.
package ordered

import (
	"context"
	"iter"
	"sync"
)

// maxAhead is how far the workers may run past a slow input. It bounds memory on a file of any length.
const maxAhead = 1 << 15

// Run runs work on the inputs, on the given number of goroutines, and passes
// each result to emit as soon as all before it have been. When ctx ends it takes
// no more inputs, and still emits the work that was begun. When emit fails it
// cancels that work. No work runs after it returns, though a read of inputs that
// is blocked may outlive it.
func Run[In, Out any](
	ctx context.Context, inputs iter.Seq[In], workers int, work func(context.Context, In) Out, emit func(Out) error,
) error {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	type job struct {
		input  In
		result chan Out
	}
	jobs, results := make(chan job), make(chan chan Out, maxAhead)
	queue := feed(ctx, inputs)
	running.Go(func() {
		defer close(results)
		defer close(jobs)
		for {
			select {
			case <-ctx.Done():
				return
			case input, ok := <-queue:
				if !ok || ctx.Err() != nil {
					return
				}
				j := job{input, make(chan Out, 1)}
				results <- j.result
				jobs <- j
			}
		}
	})
	for range workers {
		running.Go(func() {
			for j := range jobs {
				j.result <- work(ctx, j.input)
			}
		})
	}

	var err error
	for result := range results {
		if out := <-result; err == nil {
			if err = emit(out); err != nil {
				cancel()
			}
		}
	}
	if err != nil {
		return err
	}
	return ctx.Err()
}

// feed sends the inputs to a channel until ctx ends.
func feed[In any](ctx context.Context, inputs iter.Seq[In]) <-chan In {
	queue := make(chan In)
	go func() {
		defer close(queue)
		for input := range inputs {
			select {
			case queue <- input:
			case <-ctx.Done():
				return
			}
		}
	}()
	return queue
}
