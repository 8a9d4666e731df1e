// Package cputime measures the processor time that the program has used.
package cputime
