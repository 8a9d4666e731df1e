# The built-in models. Each target goes on from its file, so delete that to start afresh.
# The time is that of all runs so far.

.PHONY: player-unlur player-hex peers peer-b peer-c peer-held-out guide-unlur guide-hex

models = solver/internal/builtin/models
PLAYER_TIME ?= 10h
UNLUR_GUIDE_TIME ?= 29m
HEX_GUIDE_TIME   ?= 45m

player-unlur: $(UNLUR) ## train the network that plays Unlur, up to PLAYER_TIME of CPU
	$(UNLUR) train --out $(models)/unlur.net --cpu-time $(PLAYER_TIME)

player-hex: $(UNLUR) ## the same for Hex
	$(UNLUR) train --game hex --out $(models)/hex.net --cpu-time $(PLAYER_TIME)

# Independent networks for Unlur, each trained from nothing with a seed and a shape of its own. The first two are for
# the panel. The held-out one tests it, and so must have no part in a fit, or in the choice of contracts.
# After a change of any of them, run `make fairness` again.
PEER_TIME ?= 4h
# $(call peer,FOLDER,NAME,SHAPE,SEED)
peer = $(UNLUR) train --out $(1)/unlur-$(2).net --shape $(3) --seed $(4) --sizes 4,5,5,6,6,6,6,7,8,8 \
	--cpu-time $(PEER_TIME) --every 10m --games 20 --threads 1

peers: peer-b peer-c peer-held-out ## train the panel's other networks and the held-out one, each on one core, up to PEER_TIME of CPU

peer-b: $(UNLUR)
	$(call peer,$(models),b,4x32x32,102)

peer-c: $(UNLUR)
	$(call peer,$(models),c,8x32x32,103)

peer-held-out: $(UNLUR)
	$(call peer,results/networks,held-out,5x32x64,104)

guide-unlur: $(UNLUR) ## train the network that orders the solver's moves in Unlur, up to UNLUR_GUIDE_TIME of CPU
	$(UNLUR) train --guide --model $(models)/unlur.net --out $(models)/unlur.guide --cpu-time $(UNLUR_GUIDE_TIME)

guide-hex: $(UNLUR) ## the same for Hex, up to HEX_GUIDE_TIME
	$(UNLUR) train --guide --model $(models)/hex.net --out $(models)/hex.guide --cpu-time $(HEX_GUIDE_TIME)
