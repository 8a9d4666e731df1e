# The built-in models. Each target goes on from its file, so delete that to start afresh.
# The time is that of all runs so far for a player, and that of this run for a guide.

.PHONY: player-unlur player-hex guide-unlur guide-hex guide-unlur-3 guide-unlur-4

models = solver/internal/builtin/models
PLAYER_TIME ?= 10h
GUIDE_TIME  ?= 30m

# $(call guide,FILE,GAME)
guide = $(GO) run ./solver/internal/train/cmd -out $(models)/$(1) -player $(models)/$(2).net -cpu-time $(GUIDE_TIME)

player-unlur: $(UNLUR) ## train the network that plays Unlur, up to PLAYER_TIME of CPU
	$(UNLUR) train --out $(models)/unlur.net --cpu-time $(PLAYER_TIME)

player-hex: $(UNLUR) ## the same for Hex
	$(UNLUR) train --game hex --out $(models)/hex.net --cpu-time $(PLAYER_TIME)

guide-unlur: ## train the network that orders the solver's moves in Unlur, for GUIDE_TIME of CPU
	$(call guide,unlur.guide,unlur) -sizes 4,5,5,6,6 -nodes 1500

guide-hex: ## the same for Hex
	$(call guide,hex.guide,hex) -sizes 8,8,9,9,11,11,11 -nodes 1500

guide-unlur-3: ## the same for the model of side 3
	$(call guide,unlur-3.board,unlur) -board -sizes 3 -nodes 2000 -rate 0.001

guide-unlur-4: ## the same for the model of side 4
	$(call guide,unlur-4.board,unlur) -board -sizes 4 -nodes 60000 -rate 0.0005
