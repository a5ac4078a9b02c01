name: release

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
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Test the engine
        run: |
          rustup update stable --no-self-update
          cargo test --locked --package gridway --tests
      - name: Build and try the command
        run: |
          cargo rustc --release --locked --package gridway-cli --bin gridway -- -C target-feature=+crt-static
          mkdir dist package
          cp README.md LICENSE-* "target/release/gridway${{ runner.os == 'Windows' && '.exe' || '' }}" package
          test "$(package/gridway judge ghost-ship examples/ghost-ship-1.txt)" = 4
          tar -czf "dist/gridway-${{ matrix.target }}.tar.gz" -C package .
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --locked --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          test "$(gridway judge ghost-ship examples/ghost-ship-1.txt)" = 4
          cp wheels/*.whl dist
      - uses: actions/upload-artifact@v4
        with:
          name: gridway-${{ matrix.target }}
          path: dist

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: gridway-source
          path: dist
