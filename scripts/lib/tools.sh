# shellcheck shell=bash
# Finds the tools that the scripts need, and installs the missing ones under .tools/.
# Source this file, then call the need_* functions. It leaves the shell in the repository's root.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
TOOLS=$ROOT/.tools
# shellcheck disable=SC2034 # A script's relative arguments start here.
CALLED_FROM=$PWD
RUST_VERSION=1.96.0
LEPTOSFMT_VERSION=0.1.33
WASM=wasm32-unknown-unknown
cd "$ROOT" || exit
PATH=$TOOLS/bin:$TOOLS/rust/bin:$PATH:$TOOLS/extra/bin
# Trunk reads this variable as a boolean and stops at the usual value, 1.
unset NO_COLOR

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

# The tracked files whose first line names this interpreter.
run_by() { git grep -lE "^#!/usr/bin/env $1\$"; }

# conda_install PREFIX PACKAGE...: fails when there is no conda tool.
conda_install() {
  local prefix=$1 tool verb=create
  shift
  [ -d "$prefix/conda-meta" ] && verb=install
  for tool in micromamba mamba conda; do
    if have "$tool"; then
      say "Installing $* from conda-forge"
      "$tool" "$verb" -q -y -p "$prefix" -c conda-forge "$@" >&2 && hash -r
      return
    fi
  done
  return 1
}

rust_will_do() {
  have cargo && have rustc || return 1
  local version
  version=$(rustc --version 2>/dev/null | cut -d' ' -f2)
  [ "$(printf '%s\n' "$RUST_VERSION" "$version" | sort -V | head -1)" = "$RUST_VERSION" ] &&
    [ -d "$(rustc --print target-libdir --target $WASM)" ]
}

need_rust() {
  rust_will_do && return
  if have rustup; then
    rustup target add $WASM >/dev/null 2>&1 && rust_will_do && return
    if rustup toolchain install $RUST_VERSION --target $WASM --component clippy,rustfmt >/dev/null 2>&1; then
      export RUSTUP_TOOLCHAIN=$RUST_VERSION
      rust_will_do && return
    fi
  fi
  conda_install "$TOOLS/rust" "rust=$RUST_VERSION" "rust-std-$WASM=$RUST_VERSION" && rust_will_do && return
  fail "Rust $RUST_VERSION or later with the $WASM target is needed. Install rustup or micromamba, then run this again."
}

# need_packages FOLDER: installs what its package-lock.json lists.
need_packages() {
  if [ ! "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]; then
    say "Installing the npm packages of $1/"
    (cd "$1" && npm ci --no-audit --no-fund >&2)
  fi
}

need_node() {
  have npm || conda_install "$TOOLS/extra" nodejs || fail "Node.js 20 or later is needed."
  need_packages app
}

# Everything that building the site takes.
need_site_tools() {
  need_rust
  need_node
  have trunk || conda_install "$TOOLS/extra" trunk || cargo install trunk --locked --root "$TOOLS"
  have wasm-opt || conda_install "$TOOLS/extra" binaryen || cargo install wasm-opt --locked --root "$TOOLS"
}

# It formats what is inside `view!`, which rustfmt leaves alone.
need_leptosfmt() {
  [ "$(leptosfmt --version 2>/dev/null)" = "leptosfmt $LEPTOSFMT_VERSION" ] ||
    cargo install -q leptosfmt --version $LEPTOSFMT_VERSION --locked --debug --root "$TOOLS" --force
}

# Exports BROWSER_PATH. Set it yourself to choose the Chromium that the tests drive.
need_browser() {
  [ -n "${BROWSER_PATH:-}" ] && return
  find_chromium
  # The same engine without a window's own pages, in which a test takes about half the time. It is not needed.
  if ! have chromium-headless-shell && have apt-get && [ "$(id -u)" = 0 ]; then
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium-headless-shell >/dev/null 2>&1 || true
  fi
  HEADLESS_SHELL_PATH=$(command -v chromium-headless-shell || true)
  export HEADLESS_SHELL_PATH
}

find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    BROWSER_PATH=$(command -v "$name") && export BROWSER_PATH && return
  done
  if have apt-get && [ "$(id -u)" = 0 ]; then
    say "Installing Chromium"
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium fonts-noto-color-emoji >/dev/null
    BROWSER_PATH=$(command -v chromium)
  else
    (cd app && npx playwright install chromium >&2) || fail "Chromium is needed. Install it, or set BROWSER_PATH."
    BROWSER_PATH=$(cd app && node -p 'require("@playwright/test").chromium.executablePath()')
  fi
  export BROWSER_PATH
}

# Exports FIREFOX_PATH. Set it yourself to choose the Firefox that the tests drive.
need_firefox() {
  [ -n "${FIREFOX_PATH:-}" ] && return
  local name
  for name in firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox; do
    FIREFOX_PATH=$(command -v "$name") && export FIREFOX_PATH && return
  done
  if have apt-get && [ "$(id -u)" = 0 ]; then
    say "Installing Firefox"
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y firefox-esr >/dev/null
  else
    conda_install "$TOOLS/extra" firefox || fail "Firefox is needed. Install it, or set FIREFOX_PATH."
  fi
  FIREFOX_PATH=$(command -v firefox-esr || command -v firefox) && export FIREFOX_PATH
}

# Puts the Python tools of scripts/requirements.txt on PATH.
need_python() {
  have python3 || conda_install "$TOOLS/extra" python || fail "Python 3.10 or later is needed."
  if [ ! "$TOOLS/python/installed" -nt scripts/requirements.txt ]; then
    say "Installing the Python packages"
    python3 -m venv "$TOOLS/python"
    "$TOOLS/python/bin/pip" install -q -r scripts/requirements.txt >&2
    # The orchestrators, without their agents and servers. requirements.txt has what their parsers import.
    "$TOOLS/python/bin/pip" install -q --no-deps \
      cloudify-common==7.0.5 opera==0.7.0 opera-tosca-parser==0.2.2 tacker==16.0.0 >&2
    touch "$TOOLS/python/installed"
  fi
  PATH=$TOOLS/python/bin:$PATH
}
