#!/usr/bin/env bash
# Trunk's last step: bundles the element's JavaScript with the bindings that Trunk has just generated.
set -euo pipefail
cd "$(dirname "$0")/../../app"
out=${TRUNK_STAGING_DIR:?run this through Trunk}
id=$(cksum <"$out/tosca-app_bg.wasm" | cut -d' ' -f1)
node_modules/.bin/esbuild tosca-designer=js/element.ts --bundle --splitting --format=esm --target=es2022 --minify \
  --alias:tosca-app="$out/tosca-app.js" --define:BUILD_ID="'$id'" --loader:.css=text --loader:.woff2=file \
  --outdir="$out" --log-level=warning
rm "$out/tosca-app.js"
# The licences of what the bundle holds.
for package in @codemirror/view @lezer/common @fontsource-variable/inter; do
  printf '== %s\n\n%s\n\n' "$package" "$(cat "node_modules/$package/LICENSE")"
done >"$out/NOTICES.txt"
