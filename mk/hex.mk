# Hex's openings, whose winners and first costs are published.

.PHONY: hex-8

HEX_MEMORY ?= 6GiB

# A half turn maps the other four rows onto these.
hex_8_openings = $(foreach row,4 3 2 1,$(addsuffix $(row),a b c d e f g h))
hex_8_table = results/hex-8.tsv

hex-8: $(UNLUR) ## solve and check the openings of 8x8 Hex that results/hex-8.tsv lacks
	touch $(hex_8_table)
	for cell in $(hex_8_openings); do grep -qw $$cell $(hex_8_table) || \
		cell=$$cell $(call write,$(hex_8_table),{ cat $(hex_8_table); \
			bash mk/hex-opening.sh $(UNLUR) 8 $$cell --threads 1 --memory $(HEX_MEMORY); } | $(one_heading)) || exit 1; done
