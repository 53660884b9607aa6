name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build runs only on systems as new as the one that made it.
          - { os: ubuntu-22.04, bin: .venv/bin, game: dist/Copyhead/copyhead }
          - { os: macos-14, bin: .venv/bin, game: dist/Copyhead.app/Contents/MacOS/copyhead }
          - { os: windows-2022, bin: .venv/Scripts, game: dist/Copyhead/copyhead.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      # PyPI's torch for Linux brings gigabytes of CUDA.
      PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
      COPYHEAD_UPLOAD_LINK: ${{ vars.COPYHEAD_UPLOAD_LINK }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py test
      - run: ${{ matrix.bin }}/ruff check . && ${{ matrix.bin }}/ruff format --check .
      - if: runner.os == 'Linux'
        run: .venv/bin/mypy && .ci/package
      - run: ${{ matrix.bin }}/pyinstaller --noconfirm build.spec
      - run: ${{ matrix.game }} selftest
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/Copyhead-*
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" Copyhead-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
