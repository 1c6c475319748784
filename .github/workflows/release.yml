# Builds the wheels, the npm package, the VS Code extension and the archives of the command. A tag such as v0.1.0 also
# attaches them to a draft of a release. Nothing is sent to a registry or a marketplace.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With musl the binary is static, so one serves every distribution.
          - { platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { platform: win32-x64, runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      CARGO_PROFILE_RELEASE_STRIP: "true"
      # Otherwise the binary needs the Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Hold the tag against the version
        if: github.ref_type == 'tag'
        run: |
          version=$(tr -d '\r' <Cargo.toml | sed -n 's/^version = "\(.*\)"/\1/p')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but Cargo.toml has the version $version."
            exit 1
          fi
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the compiler for musl
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >>"$GITHUB_ENV"
      - name: Build the wheel
        run: |
          rust=$(tr -d '\r' <scripts/lib/tools.sh | sed -n 's/^RUST_VERSION=//p')
          rustup toolchain install "$rust" --profile minimal --target "$TARGET"
          pip install "maturin>=1.8,<2"
          options=(--release --target "$TARGET" --out wheels)
          [ "$RUNNER_OS" != Linux ] || options+=(--compatibility manylinux2014 musllinux_1_2)
          RUSTUP_TOOLCHAIN=$rust maturin build "${options[@]}"
      - name: Try the wheel, and take its binary for the other packages
        run: |
          pip install --no-index --find-links wheels tosca-designer
          tosca check --strict public/examples/web-shop.yaml
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir -p "commands/$PLATFORM"
          cp unpacked/*.data/scripts/tosca* "commands/$PLATFORM"
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.platform }}
          path: |
            wheels
            commands
          if-no-files-found: error

  packages:
    needs: command
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          pattern: command-*
          merge-multiple: true
          path: built
      # The first script builds the site, with the tools that it installs by the runner's rustup and conda.
      - run: |
          scripts/package --commands built/commands
          scripts/package-vscode --commands built/commands --site dist
          scripts/package-archives --commands built/commands
          mkdir release
          cp built/wheels/*.whl target/npm/*.tgz target/vscode/*.vsix target/archives/* release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
          if-no-files-found: error

  draft:
    needs: packages
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
