# What the engine thinks, and how far to trust it. The atlases are built into the program, so make them before the rest.

.PHONY: atlas-6 atlas-8 atlas-scores strength calibration-3 calibration-4 deeper-calibration-4 calibration-5
QUICK_RESULTS += calibration-3

# Less of each makes a quick trial. The files record what was used.
ATLAS_PLAYOUTS ?= 32000
GAMES          ?= 100

# $(call table,NAME,ARGUMENTS) writes results/NAME.tsv.
table = $(call write,results/$(1).tsv,$(UNLUR) $(2) --format tsv)

# $(call atlas,NAME,ARGUMENTS) leaves out the advice, which is worked out again.
atlas = $(call write,results/$(1).tsv.gz,$(UNLUR) atlas $(2) --format tsv | cut -f 1-4$(comma)7-10$(comma)15-20 | gzip -9n)
searched = --fresh --playouts $(ATLAS_PLAYOUTS)

atlas-6: $(UNLUR) ## rebuild results/atlas-6.tsv.gz, in about 25 minutes of CPU
	$(call atlas,$@,$(searched) --size 6 --stones 0-4 --sample 5-8)

atlas-8: $(UNLUR) ## rebuild results/atlas-8.tsv.gz, in about 8
	$(call atlas,$@,$(searched) --size 8 --stones 0-3 --sample 4-9)

atlas-scores: $(UNLUR) ## put the present fit and finals into both atlases, without a search
	$(call atlas,atlas-6,--size 6)
	$(call atlas,atlas-8,--size 8)

# The opponents are commands that speak GTP, and each should take about MOVE_TIME of CPU a move.
# Those left empty are not played.
MOVE_TIME  ?= 50ms
SPARRING_6 ?=
SPARRING_8 ?=
MOHEX      ?=

engine = $(UNLUR) gtp --threads 1 --move-time $(MOVE_TIME)
# $(call even_starts,SIDE) lists every seventh of the atlas's contracts that lie within 3 points of even.
even_starts = gzip -dc results/atlas-$(1).tsv.gz | awk -F '\t' 'NR == 1 { print "black" } $$5 >= 0.47 && $$5 <= 0.53 && n++ % 7 == 0 { print $$4 }'
# First moves near the edges, which leave the game open.
hex_starts = printf '%s\n' black {a..k}{2,3} a{4..11}
# $(call duel,STARTS,BOARD,NAME,COMMAND)
duel = $(if $(4),$(1) | $(UNLUR) duel $(2) --games $(GAMES) --positions - --names network$(comma)$(3) --format tsv '$(engine) $(2)' '$(4)';)
duels = $(foreach side,6 8,\
	$(call duel,$(call even_starts,$(side)),--size $(side),playouts,$(engine) --model playouts) \
	$(call duel,$(call even_starts,$(side)),--size $(side),sparring,$(SPARRING_$(side)))) \
	$(call duel,$(hex_starts),--game hex,playouts,$(engine) --game hex --model playouts) \
	$(call duel,$(hex_starts),--game hex,MoHex,$(MOHEX))

strength: $(UNLUR) ## rebuild results/strength.tsv: a match against each opponent, of about 4 minutes
	$(call write,results/$@.tsv,{ $(duels) } | $(one_heading))

# The solver is kept out, so that the engine alone is judged.
calibrate = estimate calibrate --search --playouts 32000 --endgame 0 --sample 1000

calibration-3: $(UNLUR) ## rebuild results/calibration-3.tsv: the engine against the proved contracts of side 3
	$(call table,$@,$(calibrate) results/contracts-3-standard.tsv)

calibration-4: $(UNLUR) ## the same for the contracts of three and four stones on side 4
	$(call table,$@,$(calibrate) results/contracts-4-standard.tsv.gz --stones 3-4)

deeper-calibration-4: $(UNLUR) ## the same with ten times the search
	$(call table,$@,$(calibrate) results/contracts-4-standard.tsv.gz --stones 3-4 --playouts 320000)

calibration-5: $(UNLUR) ## the same for the middle games of side 5 in results/positions-5.tsv
	$(call table,$@,$(calibrate) --positions results/positions-5.tsv --playouts 2000)
