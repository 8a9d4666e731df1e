package serve

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"unlur/experiments/analysis"
	"unlur/game"
	"unlur/solver"
	"unlur/solver/estimate"
)

//go:embed static
var static embed.FS

type settings struct {
	board     *game.Board // for a link that names none
	hosts     []string    // that the server answers to, beside loopback's
	threads   int
	searches  int
	timeLimit time.Duration
	network   estimate.Config // what --model sets
}

type server struct {
	settings
	analyst *analysis.Analyst

	requests *rate.Limiter
	slots    chan struct{} // holds one token for each running search
	slotWait time.Duration
	handlers sync.RWMutex // read-locked by each running request
}

func newServer(s *solver.Solver, config settings) *server {
	return &server{
		settings: config,
		analyst:  &analysis.Analyst{Solver: s, Threads: config.threads, Resistance: resistancePlayouts},
		requests: rate.NewLimiter(requestsPerSecond, requestBurst),
		slots:    make(chan struct{}, config.searches),
		slotWait: slotWait,
	}
}

func (s *server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", page)
	mux.HandleFunc("GET /{file}", page)
	mux.Handle("GET /api/position", route(s.position))
	mux.Handle("GET /api/analysis", s.search(s.analysis))
	mux.Handle("GET /api/move", s.search(s.engineMove))
	mux.Handle("GET /api/chances", s.search(s.chances))
	mux.Handle("GET /api/connections", s.search(s.connections))
	mux.Handle("GET /api/contracts", s.search(s.contracts))
	mux.Handle("GET /api/atlas", s.search(s.atlas))
	mux.Handle("GET /api/templates", route(s.templates))
	mux.Handle("GET /api/template", s.search(s.tryTemplate))
	mux.Handle("POST /api/record", route(s.record))
	mux.Handle("POST /api/picture", s.search(s.export))
	return s.guard(mux)
}

func page(w http.ResponseWriter, r *http.Request) {
	files, _ := fs.Sub(static, "static") // fails only on a malformed name
	http.FileServerFS(files).ServeHTTP(w, r)
}

// serve answers requests until ctx ends. When it returns, no search is running.
func (s *server) serve(ctx context.Context, listener net.Listener) error {
	web := &http.Server{
		Handler:        s.handler(),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ConnState:      limitConnections(maxConnections),
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    readTimeout,
		WriteTimeout:   s.timeLimit + writeTimeout,
	}
	stop := context.AfterFunc(ctx, func() { _ = listener.Close() })
	defer stop()
	err := web.Serve(listener)
	_ = web.Close()
	s.handlers.Lock() // for good: the caller closes the solver next
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// A route is a handler that may fail before it has written anything.
type route func(http.ResponseWriter, *http.Request) error

// A refusal is an error with a status of its own. Any other error is a mistake in the request.
type refusal struct {
	error
	status int
}

func refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

var errStopping = refuse(http.StatusServiceUnavailable, "the server is stopping")

func (h route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := h(w, r)
	if err == nil {
		return
	}
	status := http.StatusBadRequest
	if refused, ok := errors.AsType[refusal](err); ok {
		status = refused.status
	}
	if status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": err.Error()})
}

// reply ignores a failed write, which means that the client has left.
func reply[T any](w http.ResponseWriter, body T) error {
	data, err := json.Marshal(body)
	if err != nil {
		return refusal{err, http.StatusInternalServerError}
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(append(data, '\n'))
	return nil
}

func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "the text is larger than %d MiB", limit>>20)
	if r.ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, tooLarge
	}
	return body, err
}
