package batch

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
)

// Messages as releases have written them. Side 5 is out of reach, so its results can come only from the queue.
const (
	oldSide3 = `"game":"unlur","size":"3","rules":"standard","white":"-","to_move":"white","budget_ns":1000000000`
	oldTask  = `{"format":1,` + oldSide3 + `,"black":"c3"}`
	oldWin   = `{"format":1,` + oldSide3 + `,"black":"d3","winner":"white","best_move":"e3","nodes":7,"worker":"w"}`
	oldDraw  = `{"format":1,` + oldSide3 + `,"black":"c3","winner":"draw","best_move":"a1"}`

	oldSide5   = `"game":"unlur","size":"5","rules":"standard","black":"-","budget_ns":3600000000000,"best_move":"-"`
	oldTimeout = `{"format":1,` + oldSide5 + `,"white":"-","to_move":"white","winner":"unknown"}`
	oldImport  = `{"format":2,` + oldSide5 + `,"white":"e5","to_move":"black","winner":"white","source":"imported"}`
)

// leaveOldQueue makes the streams of a queue of formats 1 to 3, with one task and the given answers.
func leaveOldQueue(t *testing.T, q *queue, answers ...string) {
	t.Helper()
	for _, config := range []jetstream.StreamConfig{
		{Name: "unlur_default_answers", Subjects: []string{"unlur.default.answer"}},
		{Name: "unlur_default_steps", Subjects: []string{"unlur.default.step"}, MaxBytes: 1 << 20},
		{
			Name: "unlur_default_tasks", Subjects: []string{"unlur.default.task.*"}, MaxMsgsPerSubject: 1,
			Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true,
		},
	} {
		config.Metadata = map[string]string{"unlur_format": "1"}
		_, err := q.js.CreateStream(t.Context(), config)
		must(t, err)
	}
	_, err := q.js.Publish(t.Context(), "unlur.default.task.0123", []byte(oldTask))
	must(t, err)
	for _, answer := range answers {
		_, err := q.js.Publish(t.Context(), "unlur.default.answer", []byte(answer))
		must(t, err)
	}
}

func TestAnOldQueueKeepsItsAnswers(t *testing.T) {
	dir, logged, early := t.TempDir(), newLines(), newLines()
	first := mustEmbed(t, dir)
	leaveOldQueue(t, first, oldWin, "not an answer", oldDraw, oldWin)
	first.close()

	q, w := mustEmbed(t, dir), newTestWorker(t)
	w.Log = early.log
	stop := inBackground(t, w, q)
	if line := <-early; !strings.Contains(line, "it has format 1") {
		t.Errorf("a worker that comes before the coordinator says %q", line)
	}
	for range 2 { // The second run finds the queue upgraded.
		rows, err := coordinate(t.Context(), q, mustJobs(t, "unlur,3,standard,1,1h,0"), Options{Log: logged.log}, nil)
		must(t, err)
		r := rows[0]
		if r.Winner != game.WhiteWins || r.Nodes != 7 || r.Position.Board.Name(r.BestMove) != "a1" ||
			r.Basis != basis.Proved || rows[1].Winner != game.WhiteWins {
			t.Errorf("got %+v", rows)
		}
	}
	if must(t, stop()); len(logged) != 4 {
		t.Errorf("logged %d lines, want two for each bad answer", len(logged))
	}
}

// A queue of format 1 holds answers for the replies of a position that was split.
func TestAnImportedAnswerForAReplyMarksWhatFollowsFromIt(t *testing.T) {
	const rows = "unlur,5,standard,0,1h,1"
	q, jobs, store := mustEmbed(t, ""), mustJobs(t, rows), mustStore(t)
	leaveOldQueue(t, q, oldTimeout, oldImport)
	got, err := coordinate(t.Context(), q, jobs, Options{Store: store, Memory: 16 << 20}, newTestWorker(t))
	must(t, err)
	for _, row := range slices.Concat(got, mustList(t, rows, store).rows()) {
		if row.Winner != game.WhiteWins || row.BestMove != jobs[0].Board.Centre() || !row.Basis.IsImported() {
			t.Errorf("got %+v", row.Result)
		}
	}
}

func TestAnOldQueueKeepsTheAnswersToItsSteps(t *testing.T) {
	address := serve(t, "jetstream {}")
	q := mustConnect(t, address)
	leaveOldQueue(t, q, oldWin)
	answer, err := os.ReadFile("testdata/format1.step") // It proves the contract c3.
	must(t, err)
	header := nats.Header{"Unlur-Piece": {"f644ed16e72c30fd1 NAME 1 1"}, "Unlur-Worker": {"w"}}
	_, err = q.js.PublishMsg(t.Context(), &nats.Msg{Subject: "unlur.default.step", Header: header, Data: answer})
	must(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // There is no worker.
	defer cancel()
	must(t, WithCluster(ctx, onServer(address), func(ctx context.Context, c *Cluster) error {
		r, err := c.Solve(ctx, gametest.Contract(t, 3, "c3"))
		if r.Winner != game.WhiteWins {
			t.Errorf("got %+v", r)
		}
		return err
	}))
	if _, err := q.js.Stream(t.Context(), "unlur_default_answers"); errors.Is(err, jetstream.ErrStreamNotFound) {
		t.Error("the proof has discarded the answers of a batch")
	}
}
