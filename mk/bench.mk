# The prover beside other programs, on positions that nothing was trained or tuned on.
# Tune on other seeds. The positions are committed, since another network would play other games.

.PHONY: positions-4 positions-5 middle-games-5 positions-6 positions-hex bench-4 bench-5 bench-6 bench-hex techniques

# BENZENE is the path of Benzene's mohex. BASELINE is a program for `unlur bench --baseline`, and BASELINE_ARGS its arguments.
BENZENE       ?= mohex
BASELINE      ?=
BASELINE_ARGS ?=

sampler = $(GO) run ./cmd/tools/positions
sample  = $(sampler) -seed 201
bench   = $(UNLUR) bench --clear --by position --format tsv
benzene = --peer $(BENZENE) -- --quiet --use-logfile=false
against = $(if $(BASELINE),--baseline $(BASELINE) -- $(BASELINE_ARGS))
# Leaves the rows of `unlur solve` that are proved, with the fields of a position and its winner.
proved = awk -F '\t' -v OFS='\t' 'NR == 1 || $$7 != "unknown" { print $$1, $$2, $$3, $$4, $$5, $$6, $$7 }'
# Leaves the positions that the other program solved in 0.3 to 2 s.
middling = awk -F '\t' -v OFS='\t' 'NR == 1 || $$4 != "unlur" && $$6 != "" && $$11 == 1 && $$14 >= 0.3 && $$14 <= 2 { print $$1, $$2, $$3, $$7, $$8, $$9, $$10 }'

positions-4: ## rebuild results/positions-4.tsv: random contracts and openings of side 4
	$(call write,results/$@.tsv,$(sample) -size 4 -random -least 6 -most 8 -count 50)

positions-5: $(UNLUR) ## rebuild results/positions-5.tsv: the middle games of side 5 that are proved within 3 s
	$(call write,results/$@.tsv,$(sample) -size 5 -least 17 -most 21 -count 240 | $(UNLUR) solve --positions - --threads 1 --timeout 3s --format tsv | $(proved))

middle-games-5: ## rebuild results/middle-games-5.tsv: middle games of side 5, however hard
	$(call write,results/$@.tsv,$(sample) -size 5 -least 17 -most 21 -count 24)

positions-6: ## rebuild results/positions-6.tsv: games of side 6, from where the engine rates the winner above 85%
	$(call write,results/$@.tsv,$(sample) -size 6 -sure 0.85 -count 40)

# $(call hex_sample,SIZE,LEAST,MOST,SEED)
hex_sample = $(sampler) -seed $(4) -game hex -size $(1) -least $(2) -most $(3) -count 60 | $(bench) --positions - --timeout 2s $(benzene) | $(middling);

# Few positions of the larger boards are kept, so those get more seeds.
hex_samples = $(call hex_sample,8,4,10,201) $(foreach seed,201 202,$(call hex_sample,9,10,16,$(seed))) \
	$(foreach seed,201 202 203,$(call hex_sample,11,26,50,$(seed)))

positions-hex: $(UNLUR) ## rebuild results/positions-hex.tsv: positions of the engine's games that Benzene solves in 0.3 to 2 s
	$(call write,results/$@.tsv,{ $(hex_samples) } | $(one_heading))

bench-4: $(UNLUR) ## rebuild results/bench-4.tsv, beside BASELINE
	$(call write,results/$@.tsv,$(bench) --positions results/positions-4.tsv --timeout 60s $(against))

bench-5: $(UNLUR) ## rebuild results/bench-5.tsv on middle games of side 5
	$(call write,results/$@.tsv,$(bench) --positions results/middle-games-5.tsv --timeout 30s)

bench-6: $(UNLUR) ## rebuild results/bench-6.tsv, with 10 s for each position
	$(call write,results/$@.tsv,$(bench) --positions results/positions-6.tsv --timeout 10s $(against))

bench-hex: $(UNLUR) ## rebuild results/bench-hex.tsv, beside BENZENE
	$(call write,results/$@.tsv,$(bench) --positions results/positions-hex.tsv --timeout 10s $(benzene))

# $(call quick,FILE) prints the positions past side 4 and 8x8 that took from 100 to 4,000 nodes in a table of `unlur bench`.
quick = awk -F '\t' -v OFS='\t' 'NR == 1 || $$4 == "unlur" && $$6 != "" && $$2 != 8 && $$13 >= 100 && $$13 <= 4000 { print $$1, $$2, $$3, $$7, $$8, $$9 }' $(1)
without_each = $(UNLUR) bench --techniques --by run --format tsv --timeout 4s

techniques: $(UNLUR) ## rebuild results/techniques-4.tsv, -6.tsv and -hex.tsv: the cost without each technique
	$(call write,results/$@-4.tsv,$(without_each) --suite side4)
	$(call write,results/$@-6.tsv,$(call quick,results/bench-6.tsv) | $(without_each) --clear --positions -)
	$(call write,results/$@-hex.tsv,$(call quick,results/bench-hex.tsv) | $(without_each) --clear --positions -)
