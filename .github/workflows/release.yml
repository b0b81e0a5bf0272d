name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs the glibc that it was built on, so Linux builds on Debian 12.
          - { os: ubuntu-latest, container: "rust:1.95.0-bookworm" }
          - { os: windows-latest }
          - { os: macos-latest }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the crate's version
        run: tr -d '\r' < Cargo.toml | grep -Fx "version = \"${GITHUB_REF_NAME#v}\""
      - if: runner.os == 'Linux'
        run: |
          scripts/install-packages
          apt-get update
          apt-get install -y --no-install-recommends dpkg-dev python3
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os != 'Linux'
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - if: runner.os == 'macOS'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - if: runner.os != 'Windows'
        run: python3 scripts/package.py
      # Git's bash has a link.exe of its own, which can hide the linker.
      - if: runner.os == 'Windows'
        shell: pwsh
        run: python scripts/package.py
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: target/packages/
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: systems
      - name: Merge and check the checksums
        run: |
          cat systems/*/SHA256SUMS > SHA256SUMS
          mv systems/*/raygarden* .
          sha256sum --check SHA256SUMS
      - name: Attach the packages
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" raygarden* SHA256SUMS --clobber
