.PHONY: report

report_draft = results/report.tmp
# Of the report's files, only the page is kept, and those that the README or the docs link to.
report_cited = { echo index.html; \
	grep -oh 'results/report/[a-z]*/[-a-z0-9]*\.[a-z]*' README.md docs/*.md | cut -d / -f 3-; } | sort -u

# The tables of contracts are built into the program, so it is built afresh: an earlier target may have changed them.
# The README takes its main finding from the report, between two marks.
report: ## rebuild results/report/ and the README's main finding (about two minutes of CPU time)
	$(GO) build -o $(UNLUR) ./cmd/unlur
	rm -rf $(report_draft)
	$(UNLUR) report --out $(report_draft) --from results/contracts-5-standard.tsv --threads 1 --memory 256MB > /dev/null
	mkdir -p $(report_draft)/kept/figures $(report_draft)/kept/tables
	$(report_cited) | while read -r file; do cp $(report_draft)/$$file $(report_draft)/kept/$$file || exit 1; done
	$(call write,README.md,awk '/^<!-- end of finding/ { skip = 0 } !skip { print } \
		/^<!-- finding/ { skip = 1; while ((getline line < "$(report_draft)/finding.md") > 0) print line }' README.md)
	rm -rf results/report && mv $(report_draft)/kept results/report && rm -rf $(report_draft)
