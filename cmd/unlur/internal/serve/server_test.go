package serve

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"unlur/cmd/unlur/internal/clitest"
	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

func TestMain(m *testing.M)    { clitest.Main(m, Command) }
func TestScripts(t *testing.T) { clitest.Run(t) }

// A site is a running server on loopback, whose own board is side 3. It has no contract tables.
type site struct {
	*testing.T
	*server
	url  string
	stop func()
}

func start(t *testing.T, adjust ...func(*server)) site {
	t.Helper()
	return startAt(t, "127.0.0.1:0", adjust...)
}

// restart runs a new server at the address of one that has stopped.
func (s site) restart() site {
	s.Helper()
	return startAt(s.T, strings.TrimPrefix(s.url, "http://"), noRateLimit)
}

func startAt(t *testing.T, address string, adjust ...func(*server)) site {
	t.Helper()
	prover, err := solver.New(solver.Config{Threads: 1, Memory: 32 << 20})
	if err != nil {
		t.Fatal(err)
	}
	s := newServer(prover, settings{
		board: gametest.Unlur(t, 3, game.Standard), threads: 1, searches: defaultSearches, timeLimit: 10 * time.Minute,
	})
	s.slotWait, s.analyst.Tables = patience, fstest.MapFS{}
	for _, change := range adjust {
		change(s)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := s.serve(ctx, listener); err != nil {
			t.Error(err)
		}
		if err := prover.Close(); err != nil {
			t.Error(err)
		}
	}()
	stop := func() { cancel(); <-stopped }
	t.Cleanup(stop)
	return site{t, s, "http://" + listener.Addr().String(), stop}
}

// send makes a request to the site. Headers are names and values in turn.
func (s site) send(method, path, body string, headers ...string) *http.Response {
	s.Helper()
	r, err := http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		s.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { response.Body.Close() })
	return response
}

func (s site) text(method, path, body string, headers ...string) (status int, text string) {
	s.Helper()
	response := s.send(method, path, body, headers...)
	data, err := io.ReadAll(response.Body)
	if err != nil {
		s.Fatal(err)
	}
	return response.StatusCode, string(data)
}

// answer decodes the last line of a good answer. Searches get all the time that they need.
func answer[T any](s site, method, path, body string) T {
	s.Helper()
	status, text := s.text(method, path+"&seconds=300", body)
	if status != http.StatusOK {
		s.Fatalf("%s: status %d: %s", path, status, text)
	}
	var decoded T
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if err := json.Unmarshal([]byte(lines[len(lines)-1]), &decoded); err != nil {
		s.Fatal(err)
	}
	return decoded
}

func get[T any](s site, path string) T {
	s.Helper()
	return answer[T](s, http.MethodGet, path, "")
}

func (s site) waitForSearches(want int) {
	s.Helper()
	for deadline := time.Now().Add(patience); len(s.slots) != want; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("%d searches are running, want %d", len(s.slots), want)
		}
	}
}
