version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - lll
    - misspell
    - nolintlint
    - unconvert
  settings:
    # Imports point down: cmd > experiments > graph > solver > tt > game, results. Tests may import anything.
    # Each rule denies the whole module, and then allows the folders below. A name is a prefix, unless it ends in $.
    depguard:
      rules:
        cli:
          list-mode: lax
          files: ["${base-path}/cmd/unlur/internal/cli/**", "!$test"]
          deny:
            - pkg: unlur/experiments
              desc: every command imports cli, so it imports no experiment
        experiments:
          list-mode: lax
          files: ["${base-path}/experiments/**", "!$test"]
          allow: [unlur/experiments, unlur/graph, unlur/solver, unlur/tt, unlur/game, unlur/results, unlur/internal/]
          deny:
            - pkg: unlur/
              desc: experiments imports only the folders below it
        graph:
          list-mode: lax
          files: ["${base-path}/graph/**", "!$test"]
          allow: [unlur/graph, unlur/solver, unlur/tt, unlur/game, unlur/results, unlur/internal/]
          deny:
            - pkg: unlur/
              desc: graph imports only the folders below it
        solver:
          list-mode: lax
          files: ["${base-path}/solver/**", "!$test"]
          allow: [unlur/solver, unlur/tt, unlur/game, unlur/results, unlur/internal/]
          deny:
            - pkg: unlur/
              desc: solver imports only the folders below it
        proof:
          list-mode: lax
          files: ["${base-path}/solver/proof/**", "!$test"]
          allow: [unlur/game$, unlur/solver/proof]
          deny:
            - pkg: unlur/
              desc: the checker shares nothing with the search but the rules of the game
        # These three rules fence off what decides a result from what only orders work.
        prover:
          list-mode: lax
          files: ["${base-path}/solver/internal/{arena,zone,connect,know,search,certify,core}/**", "!$test"]
          deny:
            - pkg: unlur/solver/internal/eval
              desc: the code that decides a result imports no network
            - pkg: unlur/solver/internal/builtin
              desc: the code that decides a result imports no network
            - pkg: unlur/solver/internal/guide
              desc: the search knows its guide only as an order.Guide
        eval:
          list-mode: lax
          files: ["${base-path}/solver/internal/eval/**", "!$test"]
          allow: [unlur/game$, unlur/solver/internal/eval]
          deny:
            - pkg: unlur/
              desc: an evaluator knows only the game
        order:
          list-mode: lax
          files: ["${base-path}/solver/internal/order/**", "!$test"]
          allow: [unlur/solver/internal/arena$, unlur/solver/internal/core$]
          deny:
            - pkg: unlur/
              desc: the move order never sees a result, a zone or the tables
        tt:
          list-mode: lax
          files: ["${base-path}/tt/**", "!$test"]
          allow: [unlur/tt, unlur/game, unlur/results, unlur/internal/]
          deny:
            - pkg: unlur/
              desc: tt imports only the folders below it
        # A leaf that imports game would make a cycle, which the compiler refuses.
        game:
          list-mode: lax
          files: ["${base-path}/game/**", "!$test"]
          allow: [unlur/game, unlur/internal/]
          deny:
            - pkg: unlur/
              desc: game imports only leaves
        results:
          list-mode: lax
          files: ["${base-path}/results/**", "!$test"]
          allow: [unlur/internal/]
          deny:
            - pkg: unlur/
              desc: results imports only leaves
        leaves:
          list-mode: lax
          files: ["${base-path}/internal/**", "!$test"]
          allow: [unlur/game$, unlur/game/basis$, unlur/internal/]
          deny:
            - pkg: unlur/
              desc: the top-level internal/ imports only game and itself
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      mode: restricted
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
