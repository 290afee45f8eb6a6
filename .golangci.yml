version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocyclo:
      min-complexity: 20
    misspell:
      locale: UK
      mode: restricted
formatters:
  enable:
    - gofmt
