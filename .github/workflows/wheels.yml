# Builds and tests a wheel for each system, and attaches them to a release when one is published.
# Started by hand, it leaves them as artifacts of the run. Nothing goes to a package index.
name: Wheels

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build-linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add aarch64-unknown-linux-gnu
      - run: python3 dev wheels
      - uses: actions/upload-artifact@v6
        with:
          name: linux
          path: dist/
          if-no-files-found: error

  build:
    strategy:
      matrix:
        runner: [macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
        env:
          MATURIN_PEP517_ARGS: --locked
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist/
          if-no-files-found: error

  test:
    needs: [build-linux, build]
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
        python: ["3.11", "3.13", "3.14"]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Install the wheel that pip picks for this machine
        run: |
          python -m pip download --no-index --no-deps --only-binary :all: --find-links dist --dest picked belot
          wheel=$(echo picked/*.whl)
          python -m pip install "pip>=25.1"
          python -m pip install "${wheel}[board,dask,pandas,rl]" --group test
          echo "BELOT_WHEEL=$wheel" >> "$GITHUB_ENV"
      - name: Run the Python tests
        if: runner.os == 'Linux'
        run: python -m pytest --numprocesses auto -k "not git_url"
      # The other tests need Linux: its signals, forks, terminals, file modes or shell.
      - name: Run the Python tests that suit any system
        if: runner.os != 'Linux'
        run: |
          python -m pytest --numprocesses auto \
            tests/test_{reference_cases,exports,values,seeds,released}.py \
            tests/{rules,game,advice,learning} \
            tests/cards/test_dealing.py \
            tests/solver/test_{extension,solving,batch,arrays,par,sample}.py \
            tests/bots/test_bots.py \
            tests/cli/test_cli_windows.py \
            tests/test_install.py::test_a_wheel_needs_no_rust

  attach:
    needs: test
    if: github.event_name == 'release'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release upload "$TAG" dist/* --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
