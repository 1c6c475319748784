# shellcheck shell=bash
# Runs a function beside the rest of a script, so that no core idles. Source tools.sh first.

job_logs=$(mktemp -d)

end_jobs() {
  local job
  for job in $(jobs -p); do kill -- "-$job" 2>/dev/null || true; done
  rm -rf "$job_logs"
}
trap end_jobs EXIT

# start FUNCTION
start() {
  # It gets a process group of its own, so that all of it can be ended.
  set -m
  "$1" >"$job_logs/$1" 2>&1 </dev/null &
  set +m
  printf -v "job_$1" %s $!
}

# finish FUNCTION: waits for it, prints what it has said, and fails if it has.
finish() {
  local id=job_$1 status=0
  wait "${!id}" || status=$?
  cat "$job_logs/$1"
  [ "$status" = 0 ] || fail "The step \`$1\` has failed."
}
