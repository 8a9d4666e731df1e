.PHONY: api

api: ## check that no public name mentions an internal type
	$(GO) run ./internal/apicheck
