version: "2"
run:
  build-tags: [e2e]
  tests: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, intrange, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: context-as-argument
        - name: error-naming
        - name: indent-error-flow
        - name: receiver-naming
        - name: unused-parameter
        - name: var-naming
          arguments: [[], [], [{skipPackageNameChecks: true}]]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
