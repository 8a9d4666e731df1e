#!/usr/bin/env bash
# hex-opening.sh UNLUR SIZE CELL [FLAGS] proves a first move of Hex, checks the certificate, and prints a table of one row.
set -euo pipefail
unlur=$1 size=$2 cell=$3
shift 3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

TIMEFORMAT='%U %S'
{ time "$unlur" solve --game hex --size "$size" --black "$cell" --proof "$scratch/proof" --format tsv \
	--columns game,size,black,winner,nodes "$@" >"$scratch/solved" 2>&3; } 3>&2 2>"$scratch/time"
"$unlur" verify "$scratch/proof" --format tsv --columns valid,lemmas >"$scratch/checked"
awk '{ printf "cpu_seconds\n%.1f\n", $1 + $2 }' "$scratch/time" | paste "$scratch/solved" - "$scratch/checked"
