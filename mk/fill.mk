# Full boards, topological wins and the map of the United States.

.PHONY: fill-counts fill-large fill-examples topology-check topology-search map-us
QUICK_RESULTS += fill-examples map-us

# $(call fill_tsv,COMMAND,VALUES,FIELDS) runs a command once for each value, and joins the tables under one header.
fill_tsv = $(call write,$@,for value in $(2); do $(UNLUR) $(1) $$value --format tsv; done | \
	$(one_heading) | cut -f $(3))

fill-counts: results/fill-counts.tsv results/fill-hex.tsv ## count the full boards of sides 2 to 6 and of Hex to 11x11
fill-large: results/fill-large.tsv ## check the fill theorem on sides 6 to 8 (a minute)
fill-examples: results/fill-examples.txt ## show a drawn board, and counterexamples on the square grid
topology-check: results/topology-check.tsv ## check the three topological wins (a minute)
topology-search: results/topology-search.tsv ## group the decided positions that they miss (a minute)
map-us: results/map-us.txt ## solve Hex on the map of the United States

results/fill-counts.tsv: $(UNLUR) FORCE
	$(call fill_tsv,fill --size,2 3 4 5 6,1-13)

results/fill-hex.tsv: $(UNLUR) FORCE
	$(call fill_tsv,fill --game hex --size,2 3 4 5 6 7 8 9 10 11 4x3 9x5,1-13)

results/fill-large.tsv: $(UNLUR) FORCE
	$(call fill_tsv,fill --method check --size,6 7 8,1-7$(comma)13-14)

results/topology-check.tsv: $(UNLUR) FORCE
	$(call fill_tsv,topology check --size,2 3 4 6 8,1-13)

results/topology-search.tsv: $(UNLUR) FORCE
	$(call fill_tsv,topology search --size,2 3 4 6 8,1-13)

# $(call fill_transcript,ARGUMENTS[,EXIT CODE]) prints a command and its output, without the time that it took.
# A command that finds a counterexample exits with 1.
fill_transcript = echo '$$ unlur $(1)'; \
	{ code=0; $(UNLUR) $(1) 2>&1 || code=$$?; test $$code = $(or $(2),0); } | sed 's/ *seconds  .*//'; echo

results/fill-examples.txt: $(UNLUR) FORCE
	$(call write,$@,$(call fill_transcript,fill --size 4 --rules no-foul); $(call fill_transcript,fill --size 4 --grid square,1); \
	  $(call fill_transcript,fill --game hex --size 3 --grid square,1))

results/map-us.txt: $(UNLUR) FORCE
	$(call write,$@,$(call fill_transcript,solve --graph us --to-move black --all-moves); $(call fill_transcript,solve --graph us --to-move white); \
	  $(call fill_transcript,deadlock us))
