version: "2"
run:
  build-tags: [e2e, oracle]
  tests: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, lll, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    gocritic:
      disable-all: true
      # No action in the start of an if. internal/testkit/style holds the rest of that rule.
      enabled-checks: [initClause, sloppyReassign]
    lll:
      line-length: 140
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: context-as-argument
        - name: error-naming
        - name: indent-error-flow
        - name: superfluous-else
        - name: bare-return
        - name: receiver-naming
        - name: unused-parameter
        - name: var-naming
          arguments: [[], [], [{skipPackageNameChecks: true}]]
        - name: file-length-limit
          arguments: [{max: 450}]
          exclude: [TEST]
  exclusions:
    rules:
      # A test's tables and one-line steps read best as they are.
      - path: _test\.go
        linters: [gocritic, lll]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
