version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
  settings:
    staticcheck:
      checks: [all, -ST1005] # error texts follow R's wording, capitals included
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
