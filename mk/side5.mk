# The first steps into side 5, and what the whole of it would cost.

.PHONY: contracts-5 proofs-5 forecast

SIDE5_MEMORY ?= 6GiB
SIDE5_STONES ?= 0-2
# The time for each contract. Stop a run at any time: the next goes on, and tries the unknown ones again.
SIDE5_TIMEOUT ?= 15m

side5_table = results/contracts-5-standard.tsv

contracts-5: $(UNLUR) ## solve and check side 5's contracts of SIDE5_STONES stones, into results/contracts-5-standard.tsv
	$(UNLUR) contracts --size 5 --verify --order easy --stones $(SIDE5_STONES) --timeout $(SIDE5_TIMEOUT) \
		--memory $(SIDE5_MEMORY) --archive $(side5_table) > /dev/null

# $(call proof5,NAME,CELLS)
proof5 = $(UNLUR) solve --size 5 --contract $(2) --threads 1 --format tsv --proof results/side-5-$(1).proof

proofs-5: $(UNLUR) ## rebuild results/side-5-NAME.proof, the certificates of two contracts
	$(call proof5,empty,-)
	$(call proof5,six-stones,b3$(comma)d4$(comma)e4$(comma)e6$(comma)f2$(comma)f7)

# $(call forecast,SIDE,FLAGS)
forecast = $(UNLUR) atlas --size $(1) --stones 0-5 --playouts 8000 --format tsv | $(GO) run ./cmd/tools/forecast -size $(1) $(2);

forecast: $(UNLUR) ## rebuild results/forecast.tsv: the cost of the opening by sampling, on side 4 as a check and on side 5
	$(call write,results/$@.tsv,{ $(call forecast,4,-known results/contracts-4-standard.tsv.gz) $(call forecast,5) } | $(one_heading))
