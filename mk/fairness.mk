# The panel's games. Each step is built into the program that runs the next, so `make fairness` runs them in order.
# Each goes on where it stopped. After a change of the panel, delete results/fairness-trials.tsv first.

.PHONY: fairness fairness-fit fairest-6 fairest-8 fairness-tests fairness-confirmed seats compare

FITTED_SIDES ?= 6 8
HELD_OUT     ?= results/networks/unlur-held-out.net
# The contracts of each set, the finalists of each race, and the games of each board.
RANDOM_6    ?= 600
RANDOM_8    ?= 420
CLOSE_6     ?= 100
CLOSE_8     ?= 100
NEAR_EVEN   ?= 100
WIDE        ?= 30
SCATTERED_6 ?= 20
SCATTERED_8 ?= 14
OF_A_KIND   ?= 4
CONFIRMED   ?= 100
SEATS_GAMES ?= 90

trials_file = results/fairness-trials.tsv
trials      = $(GO) run ./cmd/tools/trials
stones_5    = 2-5
stones_6    = 2-6
stones_7    = 2-7
stones_8    = 3-8
# $(call try,SET,SIDE,CONTRACTS)
try = $(trials) -set $(1) -size $(2) -stones $(stones_$(2)) -n $(3) -held-out $(HELD_OUT) $(trials_file)
# $(call summary,NAME)
summary = $(call write,results/fairness-$(1).tsv,$(trials) -print $(1) $(trials_file))

fairness: ## rebuild all that the panel has measured, which takes hours
	for step in fairness-fit fairest-6 fairest-8 atlas-scores fairness-tests fairness-confirmed seats compare; do $(MAKE) $$step || exit; done

fairness-fit: ## play random contracts, and fit results/fairness-fit.tsv to them
	$(foreach side,$(FITTED_SIDES),$(call try,random,$(side),$(RANDOM_$(side))) && $(call try,close,$(side),$(CLOSE_$(side))) &&) true
	$(call summary,fit)

# $(call race,SIDE,KINDS,FINALISTS)
race = $(UNLUR) atlas confirm --size $(1) --kind $(2) --top $(3) --all --db bin/games --format tsv;
races = $(call race,$(1),scattered,$(SCATTERED_$(1))) $(call race,$(1),centre$(comma)block,$(OF_A_KIND))

fairest-6 fairest-8: fairest-%: $(UNLUR) ## rebuild results/fairest-SIDE.tsv: the finalists of a race for each kind
	$(call write,results/$@.tsv,{ $(call races,$*) } | $(one_heading) | grep -v heat-)

fairness-tests: ## test the intervals against the held-out network, for results/fairness-tests.tsv
	$(foreach side,$(FITTED_SIDES),$(call try,near-even,$(side),$(NEAR_EVEN)) && $(call try,wide,$(side),$(WIDE)) &&) true
	$(call try,retest,8,$(NEAR_EVEN))
	$(call summary,tests)

fairness-confirmed: ## have it play the confirmed contracts, for results/fairness-confirmed.tsv
	$(foreach side,$(FITTED_SIDES),$(call try,confirmed,$(side),$(CONFIRMED)) &&) true
	$(call summary,confirmed)

# $(call whole_games,SIDES,FLAGS)
whole_games = $(foreach side,$(1),$(UNLUR) estimate --whole-game --no-tables --size $(side) --games $(SEATS_GAMES) $(2) \
	--db bin/games --format tsv;)

seats: $(UNLUR) ## rebuild results/seats.tsv and seats-games.tsv.gz: whole games by the panel, and the held-out network's
	$(call write,results/$@.tsv,{ $(call whole_games,4 5 6 7 8) $(call whole_games,5 6 7 8,--model $(HELD_OUT)) } | $(one_heading))
	$(call write,results/$@-games.tsv.gz,{ $(call whole_games,3 4 5 6 7 8,--each) } | $(one_heading) | gzip -9n)

# $(call designs,SIDES,RULE SETS)
designs = $(UNLUR) fairness --size $(1) $(addprefix --rules ,$(2)) --table compare --games $(SEATS_GAMES) --db bin/games --format tsv;
openings = $(addprefix opening=,pie pie-2 pie-3 pie-4 handicap-2 handicap-3)
all_designs = $(call designs,2-8,standard) $(call designs,3$(comma)4$(comma)6$(comma)8,$(openings)) \
	$(call designs,2-4$(comma)6,ban=0 ban=2 ban=3) $(call designs,2-3,no-foul first-shape cross)

compare: $(UNLUR) ## rebuild results/compare.tsv: sizes, openings, bans and goals, in about half an hour
	$(call write,results/$@.tsv,{ $(all_designs) } | $(one_heading))
