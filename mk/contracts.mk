.PHONY: side3-standard side3-open-border
QUICK_RESULTS += side3-standard

# $(call opening,RULES) writes the opening of side 3 and its strategy, below the command.
opening_3 = opening --size 3 --rules $(1) --all-moves --threads 1
opening_transcript = echo '\# unlur $(opening_3)'; $(UNLUR) $(opening_3)
opening = $(call write,results/opening-3-$(1).txt,$(opening_transcript))

side3-standard: $(UNLUR) ## rebuild results/contracts-3-standard.tsv and results/opening-3-standard.txt
	$(UNLUR) contracts --size 3 --all-moves --verify --threads 1 --fresh --archive results/contracts-3-standard.tsv > /dev/null
	$(call opening,standard)

side3-open-border: $(UNLUR) ## the same under open-border, in about a minute
	$(UNLUR) contracts --size 3 --rules open-border --verify --threads 1 --fresh --archive results/contracts-3-open-border.tsv.gz > /dev/null
	$(call opening,open-border)
