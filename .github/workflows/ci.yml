name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    container: python:3.13-bookworm  # Debian, for its Chromium
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
