#!/usr/bin/env bash
# Trunk's last step: builds the WebAssembly of the element and of the headless entry, and bundles the JavaScript.
# Trunk's own Rust pipeline cannot cut a module in two.
set -euo pipefail
# shellcheck source=scripts/lib/tools.sh
. "$(dirname "$0")/tools.sh"
need_site_tools
out=${TRUNK_STAGING_DIR:?run this through Trunk}

profile=web-test
[ "$TRUNK_PROFILE" = release ] && profile=web
cargo build --locked -p tosca-app -p tosca-headless --target "$WASM" --profile "$profile"

# Leaves MODULE.js, MODULE_bg.wasm and MODULE_tools-CHECKSUM.wasm.
cut_in_two() {
  local work=$out/$1 wasm
  cargo run -q --locked -p tosca-cutter -- "${CARGO_TARGET_DIR:-target}/$WASM/$profile/${1/-/_}.wasm" "$out" "$1"
  if [ "$profile" = web ]; then
    # In the order of their names, like functions lie together, and gzip makes them 6% smaller. Inlining would undo that.
    for wasm in "$out/$1_bg.wasm" "$work/split_tools.wasm"; do
      wasm-opt -Oz -ocimfs 0 -fimfs 0 --reorder-functions-by-name --strip-debug --strip-producers \
        --enable-{bulk-memory,nontrapping-float-to-int,sign-ext,reference-types,multivalue} "$wasm" -o "$wasm"
    done
  fi
  mv "$work/split_tools.wasm" "$out/$1_tools-$(cat "$out/$1_bg.wasm" "$work/split_tools.wasm" | checksum).wasm"
  rm -r "$work"
  # The loader that the cutter writes needs a browser, and a server that knows WebAssembly's media type.
  sed -i.old 's|from "\./__wasm_split\.js"|from "tools-loader"|' "$out/$1.js"
  rm "$out/$1.js.old"
}
checksum() { cksum | cut -d' ' -f1; }
cut_in_two tosca-app
cut_in_two tosca-headless
node scripts/lib/declarations.js "$out"
node scripts/lib/words.js "$out"

cd app
# bundle MODULE ARGUMENT...
bundle() {
  local id tools=("$out/$1"_tools-*.wasm)
  id=$(checksum <"$out/$1_bg.wasm")
  node_modules/.bin/esbuild "${@:2}" --bundle --format=esm --target=es2022 --minify --alias:"$1=$out/$1.js" \
    --alias:tools-loader=./js/webassembly.ts --define:WASM_PATH="'./$1_bg.wasm?$id'" \
    --define:TOOLS_PATH="'./${tools[0]##*/}'" --loader:.css=text --outdir="$out" --log-level=warning
}
bundle tosca-app tosca-designer=js/element.ts --splitting
bundle tosca-app js/site.ts js/embed.ts
bundle tosca-headless js/headless.ts
rm "$out"/tosca-{app,headless}.js "$out"/*.d.ts
cp node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2 "$out/inter.woff2"
# The licences of what the bundle holds.
for package in @codemirror/view @lezer/common @fontsource-variable/inter idb \
  markdown-it entities linkify-it mdurl punycode.js uc.micro; do
  printf '== %s\n\n%s\n\n' "$package" "$(cat "node_modules/$package"/LICENSE*)"
done >"$out/NOTICES.txt"
../scripts/lib/worker.sh "$out"
