package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"
)

// AddTimeoutFlag gives --timeout to a command that has no [SearchFlags]. It sets the command's PreRunE.
func AddTimeoutFlag(cmd *cobra.Command, timeout *time.Duration, usage string) {
	cmd.Flags().DurationVar(timeout, "timeout", 0, usage+" (default: never)")
	cmd.PreRunE = func(*cobra.Command, []string) error { return checkTimeout(*timeout) }
}

func checkTimeout(timeout time.Duration) error {
	if timeout < 0 {
		return Usagef("--timeout %s is negative", timeout)
	}
	return nil
}

// WithTimeout is [context.WithTimeout] for a value of --timeout, where zero means no limit.
func WithTimeout(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, timeout)
}
