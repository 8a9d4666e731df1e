package batch

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

func serveInProcess(t testing.TB, opts *server.Options) (address string) {
	t.Helper()
	opts.Host, opts.Port, opts.NoSigs, opts.StoreDir = "127.0.0.1", -1, true, t.TempDir()
	s, err := server.NewServer(opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.WaitForShutdown)
	t.Cleanup(s.Shutdown)
	s.Start()
	if !s.ReadyForConnections(time.Minute) {
		t.Fatal("the server did not start")
	}
	return s.Addr().String()
}

// selfSigned writes a certificate for loopback that is its own authority, and its key.
func selfSigned(t *testing.T) (certFile, keyFile string, config *tls.Config) {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(24 * time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true,
	}
	cert, certErr := x509.CreateCertificate(rand.Reader, template, template, public, private)
	key, keyErr := x509.MarshalPKCS8PrivateKey(private)
	certFile, keyFile = filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})
	err := errors.Join(certErr, keyErr, os.WriteFile(certFile, certPEM, 0o600),
		os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	clients := x509.NewCertPool()
	clients.AppendCertsFromPEM(certPEM)
	return certFile, keyFile, &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{cert}, PrivateKey: private}},
		ClientCAs:    clients, ClientAuth: tls.RequireAndVerifyClientCert,
	}
}

func wantRefusal(t *testing.T, want string, args ...string) {
	t.Helper()
	p := start(t, append(args, "--memory", "32MB")...)
	p.wait(t)
	if p.ProcessState.ExitCode() != 1 || !strings.Contains(p.stderr.String(), want) ||
		strings.Contains(p.stderr.String(), "secret") {
		t.Errorf("%v: %s, want a refusal with %q:\n%s", args, p.ProcessState, want, &p.stderr)
	}
}

func TestPasswordsAndTLS(t *testing.T) {
	cert, key, config := selfSigned(t)
	address := serveInProcess(t, &server.Options{
		JetStream: true, Username: "ann", Password: "secret",
		TLSConfig: config, TLSVerify: true, TLSTimeout: 60, AuthTimeout: 60,
	})
	jobs := writeJobs(t, "2,standard,1,1h\n")
	as := func(user string, args ...string) []string {
		return append(args, "--nats", "tls://"+user+"@"+address, "--tlsca", cert, "--tlscert", cert, "--tlskey", key)
	}
	table := start(t, as("ann:secret", "batch", jobs, "--memory", "32MB")...).output(t)
	if !strings.Contains(table, "b2") {
		t.Errorf("got %q", table)
	}
	wantRefusal(t, "Authorization Violation", as("ann:wrongsecret", "worker")...)
	wantRefusal(t, "certificate", "batch", jobs, "--nats", "tls://ann:secret@"+address)
}

func TestServerWithoutJetStream(t *testing.T) {
	address := serveInProcess(t, &server.Options{})
	wantRefusal(t, "--jetstream", "batch", writeJobs(t, "2,standard,1,1h\n"), "--nats", address)
	wantRefusal(t, "--jetstream", "worker", "--nats", address)
}
