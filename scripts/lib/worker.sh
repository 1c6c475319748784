#!/usr/bin/env bash
# Writes the service worker of the built site in the folder $1. Run it again after changing any file there.
set -euo pipefail
site=$(cd "${1:?name the folder of the built site}" && pwd)
cd "$(dirname "$0")/../../app"
files=$(node ../scripts/lib/precache.js "$site")
node_modules/.bin/esbuild js/worker/service-worker.ts --bundle --target=es2022 --minify --define:SITE="$files" \
  --outfile="$site/service-worker.js" --log-level=warning
