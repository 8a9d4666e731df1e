# Cross, as the example of a rule set with other goals. The networks go on from their files, so delete those to start afresh.

.PHONY: cross-networks cross-strength cross-3

cross       = --rules cross --threads 1
cross_net   = results/networks/cross.net
cross_guide = results/networks/cross.guide

cross-networks: $(UNLUR) ## train a player for Cross for an hour, and from it a guide for the solver
	$(UNLUR) train $(cross) --model built-in --out $(cross_net) --cpu-time 1h
	$(UNLUR) train $(cross) --guide --model $(cross_net) --teacher $(cross_net) --out $(cross_guide) \
		--sizes 3,4,4,4 --cpu-time 15m --every 5m

# $(call cross_duel,SIDE)
cross_duel = printf '%s\n' black a{1..5} b{1..6} c{1..5} d{1..4} | \
	$(UNLUR) duel --size $(1) --rules cross --games 40 --positions - --names network,playouts --format tsv \
	$(foreach model,$(cross_net) playouts,'$(UNLUR) gtp $(cross) --size $(1) --move-time 50ms --model $(model)');

cross-strength: $(UNLUR) ## rebuild results/cross-strength.tsv: that player against random playouts
	$(call write,results/$@.tsv,{ $(call cross_duel,5) $(call cross_duel,7) } | $(one_heading))

cross-3: $(UNLUR) ## rebuild results/opening-3-cross.proof, the certificate of Cross on side 3
	$(UNLUR) opening --size 3 $(cross) --guide $(cross_guide) --format tsv --proof results/opening-3-cross.proof
