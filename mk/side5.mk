# The first steps into side 5, and what the whole of it would cost.

.PHONY: contracts-5 forecast

SIDE5_MEMORY ?= 12GiB
side5_table   = results/side-5-contracts.tsv

# $(call side5,STONES,FLAGS)
side5 = $(UNLUR) contracts --size 5 --stones $(1) --verify --memory $(SIDE5_MEMORY) --archive $(side5_table) $(2) > /dev/null

contracts-5: $(UNLUR) ## solve and check the contracts of side 5 with up to one stone, into results/side-5-contracts.tsv
	$(call side5,0-1,$(if $(wildcard $(side5_table)),--from $(side5_table)))

# $(call forecast,SIDE,FLAGS)
forecast = $(UNLUR) atlas --size $(1) --stones 0-5 --playouts 8000 --format tsv | $(GO) run ./solver/internal/forecast/cmd -size $(1) $(2);

forecast: $(UNLUR) ## rebuild results/forecast.tsv: the cost of the opening by sampling, on side 4 as a check and on side 5
	$(call write,results/$@.tsv,{ $(call forecast,4,-known results/contracts-4-standard.tsv.gz) $(call forecast,5) } | awk 'NR == 1 || $$1 != "game"')
