#!/usr/bin/env bash
# Trunk's last step: builds the headless entry's WebAssembly, and bundles the JavaScript with the bindings of both.
set -euo pipefail
cd "$(dirname "$0")/../.."
out=${TRUNK_STAGING_DIR:?run this through Trunk}

profile=${TRUNK_BUILD_CARGO_PROFILE:-dev}
[ "$TRUNK_PROFILE" = release ] && profile=web
# With the element named too, the two share their dependencies' builds.
cargo build -q --locked -p tosca-app -p tosca-headless --target wasm32-unknown-unknown --profile "$profile"
wasm-bindgen --target web --out-dir "$out" --out-name tosca-headless \
  "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/${profile/#dev/debug}/tosca_headless.wasm"
if [ "$profile" = web ]; then
  # In the order of their names, like functions lie together, and gzip makes them 6% smaller. Inlining would undo that.
  for wasm in "$out"/*.wasm; do
    wasm-opt -Oz -ocimfs 0 -fimfs 0 --reorder-functions-by-name --strip-debug --strip-producers \
      --enable-{bulk-memory,nontrapping-float-to-int,sign-ext,reference-types,multivalue} "$wasm" -o "$wasm"
  done
fi
node scripts/lib/declarations.js "$out"
node scripts/lib/words.js "$out"

cd app
# bundle MODULE ARGUMENT...
bundle() {
  local id
  id=$(cksum <"$out/$1_bg.wasm" | cut -d' ' -f1)
  node_modules/.bin/esbuild "${@:2}" --bundle --format=esm --target=es2022 --minify --alias:"$1=$out/$1.js" \
    --define:WASM_PATH="'./$1_bg.wasm?$id'" --loader:.css=text --outdir="$out" --log-level=warning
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
