# shellcheck shell=bash
# The two parts that packages are made of: the site, and the command for one or more platforms. Source tools.sh first.
#
# The scripts that use this take these options, and build each part that they are not given:
#   --site DIR       a built site, such as dist/
#   --command FILE   the command, built for this machine
#   --commands DIR   a folder of PLATFORM/tosca and PLATFORM/tosca.exe
#
# A platform is named as Node and VS Code name it: linux-x64, darwin-arm64, win32-x64.

# shellcheck disable=SC2034 # The scripts that source this file read it.
VERSION=$(sed -n 's/^version = "\(.*\)"/\1/p' "$ROOT/Cargo.toml")
site=
command=
commands=

read_parts() {
  local usage path
  usage="usage: scripts/$(basename "$0") [--site DIR] [--command FILE | --commands DIR]"
  while [ $# -gt 0 ]; do
    [ $# -ge 2 ] || fail "$usage"
    case $2 in
      /*) path=$2 ;;
      *) path=$CALLED_FROM/$2 ;;
    esac
    case $1 in
      --site) site=$path ;;
      --command) command=$path ;;
      --commands) commands=$path ;;
      *) fail "$usage" ;;
    esac
    shift 2
  done
  [ -z "$command" ] || [ -z "$commands" ] || fail "$usage"
}

# Sets `site` to the folder of the built site.
need_site() {
  if [ -z "$site" ]; then
    need_site_tools
    trunk build --locked --release >&2
    site=$ROOT/dist
  fi
  [ -f "$site/tosca-designer.js" ] || fail "There is no built site in $site. Run scripts/build."
}

# copy_commands FOLDER: fills it with PLATFORM/tosca, for each platform.
copy_commands() {
  local file folder
  if [ -n "$commands" ]; then
    [ -d "$commands" ] || fail "There is no folder $commands."
    for folder in "$commands"/*; do
      case ${folder##*/} in
        linux-x64 | linux-arm64 | darwin-x64 | darwin-arm64) file=tosca ;;
        win32-x64 | win32-arm64) file=tosca.exe ;;
        *) fail "$folder is not named for a platform, such as linux-x64." ;;
      esac
      copy_command "$folder/$file" "$1/${folder##*/}"
    done
    return
  fi
  if [ -z "$command" ]; then
    need_rust
    cargo build --locked --release -p tosca-core
    command=$ROOT/target/release/tosca
  fi
  copy_command "$command" "$1/$(node -p 'process.platform + "-" + process.arch')"
}

copy_command() {
  local name=tosca
  [[ $2 != */win32-* ]] || name=tosca.exe
  [ -f "$1" ] || fail "There is no command at $1."
  mkdir -p "$2"
  # An artifact of a workflow has lost its permissions.
  install -m 755 "$1" "$2/$name"
}
