name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-pack:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older system, so that the binary runs with older C libraries too.
          - { name: linux-x86_64, os: ubuntu-22.04 }
          - { name: macos-arm64, os: macos-latest }
          - { name: windows-x86_64, os: windows-latest, suffix: .exe }
    defaults:
      run:
        shell: bash
    env:
      PACK: steeplechase-${{ matrix.name }}
      BINARY: target/release/steeplechase${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --component clippy,rustfmt && rustup default stable
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Pack the binary with its books and manual
        run: |
          "$BINARY" bench | tail -n 1
          mkdir "$PACK"
          cp -R "$BINARY" books docs LICENSE README.md "$PACK"
          # An artifact is a zip, which would lose the binary's permission to run.
          tar czf "$PACK.tar.gz" "$PACK"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.PACK }}
          path: ${{ env.PACK }}.tar.gz
          if-no-files-found: error
