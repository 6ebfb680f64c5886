# Finds out what a library update breaks before a class does.
name: Newest libraries

on:
  schedule:
    - cron: "17 5 1 * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.x"
      # The tests look for uv in .venv.
      - run: python -m venv .venv && echo "$PWD/.venv/bin" >> "$GITHUB_PATH"
      - run: pip install -e ".[test,site,slides]"
      - run: pytest
      # Lax: a lesson must run, but a new library may print its results differently.
      - run: pytest --nbval-lax --nbval-current-env notebooks
        if: ${{ !cancelled() }}
