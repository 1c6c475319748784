#!/usr/bin/env bash
# Trunk's last step: bundles the element's JavaScript with the bindings that Trunk has just generated.
set -euo pipefail
cd "$(dirname "$0")/../../app"
out=${TRUNK_STAGING_DIR:?run this through Trunk}
id=$(cksum <"$out/tosca-app_bg.wasm" | cut -d' ' -f1)
bundle() {
  node_modules/.bin/esbuild "$@" --bundle --format=esm --target=es2022 --minify --alias:tosca-app="$out/tosca-app.js" \
    --define:WASM_PATH="'./tosca-app_bg.wasm?$id'" --loader:.css=text --outdir="$out" --log-level=warning
}
bundle tosca-designer=js/element.ts --splitting
bundle js/headless.ts js/site.ts js/embed.ts
rm "$out/tosca-app.js"
cp node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2 "$out/inter.woff2"
# The licences of what the bundle holds.
for package in @codemirror/view @lezer/common @fontsource-variable/inter; do
  printf '== %s\n\n%s\n\n' "$package" "$(cat "node_modules/$package/LICENSE")"
done >"$out/NOTICES.txt"
../scripts/lib/worker.sh "$out"
