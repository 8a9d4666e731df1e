# The first steps into side 5, and what the whole of it would cost.

.PHONY: contracts-5 two-stones-5 five-stones-5 proofs-5 forecast

SIDE5_MEMORY ?= 8GiB
# The time for each contract of two or five stones. Stop a run at any time: the next goes on, and tries the unknown ones again.
SIDE5_TIMEOUT ?= 5m

# $(call side5,TABLE,FLAGS)
side5 = $(UNLUR) contracts --size 5 --verify --memory $(SIDE5_MEMORY) --archive $(1) $(2) > /dev/null

contracts-5: $(UNLUR) ## solve and check the contracts of side 5 with up to one stone, into results/side-5-contracts.tsv
	$(call side5,results/side-5-contracts.tsv,--stones 0-1)

two-stones-5: $(UNLUR) ## add those with two stones, for SIDE5_TIMEOUT each
	$(call side5,results/side-5-contracts.tsv,--stones 2 --order easy --timeout $(SIDE5_TIMEOUT))

five-stones-5: $(UNLUR) ## try those with five stones, into results/side-5-five-stones.tsv.gz
	$(call side5,results/side-5-five-stones.tsv.gz,--stones 5 --order easy --timeout $(SIDE5_TIMEOUT))

# $(call proof5,NAME,CELLS)
proof5 = $(UNLUR) solve --size 5 --contract $(2) --threads 1 --format tsv --proof results/side-5-$(1).proof

proofs-5: $(UNLUR) ## rebuild results/side-5-NAME.proof, the certificates of two contracts
	$(call proof5,empty,-)
	$(call proof5,six-stones,b3$(comma)d4$(comma)e4$(comma)e6$(comma)f2$(comma)f7)

# $(call forecast,SIDE,FLAGS)
forecast = $(UNLUR) atlas --size $(1) --stones 0-5 --playouts 8000 --format tsv | $(GO) run ./cmd/tools/forecast -size $(1) $(2);

forecast: $(UNLUR) ## rebuild results/forecast.tsv: the cost of the opening by sampling, on side 4 as a check and on side 5
	$(call write,results/$@.tsv,{ $(call forecast,4,-known results/contracts-4-standard.tsv.gz) $(call forecast,5) } | $(one_heading))
