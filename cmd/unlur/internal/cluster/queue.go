package cluster

import (
	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/experiments/batch"
)

// QueueFlags name a NATS server and how to log in, as the nats command does.
type QueueFlags struct {
	url, name                           string
	creds, nkey, tlsCA, tlsCert, tlsKey string
}

// AddQueueFlags gives a command the flags that name a queue.
func AddQueueFlags(cmd *cobra.Command) *QueueFlags {
	f := &QueueFlags{}
	cmd.Flags().StringVar(&f.url, "nats", "",
		"the `URL` of a NATS server with JetStream, or several with commas; it may hold user:password@ or token@")
	cmd.Flags().StringVar(&f.name, "queue", batch.DefaultQueue, "the queue's `NAME` on that server")
	cmd.Flags().StringVar(&f.creds, "creds", "", "a NATS credentials `FILE`")
	cmd.Flags().StringVar(&f.nkey, "nkey", "", "a `FILE` with an NKey seed")
	cmd.Flags().StringVar(&f.tlsCA, "tlsca", "", "a `FILE` with the certificate authority of the server")
	cmd.Flags().StringVar(&f.tlsCert, "tlscert", "", "a `FILE` with this client's certificate")
	cmd.Flags().StringVar(&f.tlsKey, "tlskey", "", "a `FILE` with this client's private key")
	return f
}

// Given reports whether the flags name a server.
func (f *QueueFlags) Given() bool { return f.url != "" }

// Check returns a usage error if the flags do not fit together.
func (f *QueueFlags) Check() error {
	switch {
	case f.url == "" && (f.name != batch.DefaultQueue || f.creds+f.nkey+f.tlsCA+f.tlsCert+f.tlsKey != ""):
		return cli.Usagef("--queue, credentials and certificates need --nats")
	case (f.tlsCert == "") != (f.tlsKey == ""):
		return cli.Usagef("--tlscert and --tlskey go together")
	}
	return cli.Usage(batch.Server{Queue: f.name}.Check())
}

// Server returns the server that the flags name, or nil if they name none.
func (f *QueueFlags) Server() (*batch.Server, error) {
	if f.url == "" {
		return nil, nil
	}
	var options []nats.Option
	if f.creds != "" {
		options = append(options, nats.UserCredentials(f.creds))
	}
	if f.nkey != "" {
		option, err := nats.NkeyOptionFromSeed(f.nkey)
		if err != nil {
			return nil, cli.Usagef("--nkey: %w", err)
		}
		options = append(options, option)
	}
	if f.tlsCA != "" {
		options = append(options, nats.RootCAs(f.tlsCA))
	}
	if f.tlsCert != "" {
		options = append(options, nats.ClientCert(f.tlsCert, f.tlsKey))
	}
	return &batch.Server{URL: f.url, Queue: f.name, Options: options}, nil
}
