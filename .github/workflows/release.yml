name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/build.yml

  native:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, os: ubuntu-24.04 }
          - { name: linux-arm64, os: ubuntu-24.04-arm }
          - { name: macos-arm64, os: macos-26 }
          - { name: macos-x86_64, os: macos-26-intel }
          - { name: windows-x86_64, os: windows-2025 }
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --component llvm-tools && rustup default 1.95
      - run: scripts/pack "${{ matrix.name }}" "${GITHUB_REF_NAME#v}"
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: bindings/python
          args: --release --out ../../target/dist
          manylinux: 2_28
          rust-toolchain: "1.95"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: target/dist/*
          if-no-files-found: error

  webassembly:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - run: npm ci && node bindings/js/build.js site package
      - name: Pack the site and the npm package
        run: |
          mkdir target/dist
          npm pack ./target/npm --pack-destination target/dist
          tar czf "target/dist/steeplechase-${GITHUB_REF_NAME#v}-site.tar.gz" -C target site
      - uses: actions/upload-artifact@v7
        with:
          name: webassembly
          path: target/dist/*
          if-no-files-found: error

  publish:
    needs: [test, native, webassembly]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum steeplechase-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes steeplechase-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
