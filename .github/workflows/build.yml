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
          # A Linux build runs only on systems as new as the one that made it. This container has
          # glibc 2.28, the oldest that the libraries support.
          - { os: ubuntu-24.04, container: "almalinux:8", bin: .venv/bin, game: dist/Copyhead/copyhead }
          - { os: macos-15, bin: .venv/bin, game: dist/Copyhead.app/Contents/MacOS/copyhead }
          - { os: windows-2025, bin: .venv/Scripts, game: dist/Copyhead/copyhead-console.exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      COPYHEAD_UPLOAD_LINK: ${{ vars.COPYHEAD_UPLOAD_LINK }}
      UV_TORCH_BACKEND: cpu  # On Linux, the usual build brings gigabytes of CUDA.
    steps:
      - if: matrix.container
        name: Install a Python that can start run.py, which fetches the one in .python-version
        run: |
          dnf install --assumeyes binutils git python3.12 python3.12-pip
          ln --symbolic /usr/bin/python3.12 /usr/local/bin/python
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v7
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python run.py test
      - run: ${{ matrix.bin }}/ruff check . && ${{ matrix.bin }}/ruff format --check .
      - if: runner.os == 'Linux'
        run: .venv/bin/mypy && .ci/package
      - run: ${{ matrix.bin }}/pyinstaller --noconfirm build.spec
      - run: ${{ matrix.game }} selftest --require-torch
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/Copyhead-*
          if-no-files-found: error

  release:
    # It runs after a failed build too, and publishes the archives of the other systems.
    if: ${{ !cancelled() && startsWith(github.ref, 'refs/tags/v') }}
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish, or add to the release if a failed build has been run again
        run: |
          ls Copyhead-*
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" Copyhead-* --clobber
