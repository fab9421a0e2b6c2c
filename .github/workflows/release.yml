# A tag such as v2.0.0 builds and tries each system's archive, and puts them all in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build runs on no system older than the one that made it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # conda-forge's Python comes with the licence of every library that it links to, on each system.
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: build
          condarc: "channels: [conda-forge]"
          create-args: python=3.13 pip
      - run: python -m pip install . --group build
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: |
          version=$(python -c "from importlib.metadata import version; print(version('derelict'), end='')")
          test "$GITHUB_REF_NAME" = "v$version"
      - run: python -m tools.build
      - run: python -m tools.check_archive
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/derelict-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "Derelict ${GITHUB_REF_NAME#v}"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
