# The solution of side 4. A run that is stopped goes on where it was.

.PHONY: opening-4 contracts-4

# A smaller side tries the targets in seconds: `make contracts-4 SIDE4_SIZE=2` writes results/contracts-2-standard.tsv.gz.
SIDE4_SIZE   ?= 4
SIDE4_MEMORY ?= 12GiB
# Where opening-4 keeps what it has proved. contracts-4 needs no database.
SIDE4_DB     ?= side4.db
# The time for each contract, such as 1h; no limit by default. What runs out is "unknown", and a later run tries it again.
SIDE4_TIMEOUT ?=

side4_name    = opening-$(SIDE4_SIZE)-standard
side4_opening = opening --size $(SIDE4_SIZE) --db $(SIDE4_DB) --memory 8GiB --threads 1 --proof $(side4_name).proof
side4_verify  = verify $(side4_name).proof --format json
side4_table   = results/contracts-$(SIDE4_SIZE)-standard.tsv.gz

opening-4: $(UNLUR) ## solve side 4 from the empty board, and write and verify opening-4-standard.proof (a minute or two)
	$(call write,results/$(side4_name).txt,echo '# unlur $(side4_opening)'; $(UNLUR) $(side4_opening))
	$(call write,results/$(side4_name)-verified.txt,echo '# unlur $(side4_verify)'; $(UNLUR) $(side4_verify); \
		echo '# sha256sum $(side4_name).proof'; sha256sum $(side4_name).proof)

contracts-4: $(UNLUR) ## solve and check every contract of side 4 into results/contracts-4-standard.tsv.gz (six core-hours)
	$(UNLUR) contracts --size $(SIDE4_SIZE) --verify --order easy --memory $(SIDE4_MEMORY) --archive $(side4_table) \
		$(if $(SIDE4_TIMEOUT),--timeout $(SIDE4_TIMEOUT)) > /dev/null
