# shellcheck shell=bash
# What the script of a page's session is made of. See session.py.
set -eo pipefail

server_program=$(command -v weiqian-server)
server_commands=$("$server_program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')$'\n--help\n--version'
servers=()
declare -A replacements

# Begins a block, whose output goes to a log of its own.
begin() {
  current_block=$1
  echo "$1" >"$LOGS/current"
  exec >"$LOGS/$1" 2>&1
}

run() {
  local typed=$1 made_up
  for made_up in "${!replacements[@]}"; do typed=${typed//"$made_up"/"${replacements[$made_up]}"}; done
  eval "$typed"
}

stop_servers() {
  local pid
  for pid in "${servers[@]}"; do
    kill "$pid"
    wait "$pid"
  done
  servers=()
}

# A reader leaves a server running in another terminal, and stops it before starting the page's next one.
weiqian-server() {
  local word log
  for word in "$@"; do
    if grep -qxFe "$word" <<<"$server_commands"; then
      "$server_program" "$@"
      return
    fi
  done
  [[ ${serving_block:-} == "$current_block" ]] || stop_servers
  serving_block=$current_block
  log=$(mktemp)
  "$server_program" "$@" 2>"$log" &
  servers+=($!)
  until grep -q "listening on" "$log"; do
    kill -0 $! 2>/dev/null || { cat "$log" && return 1; }
    sleep 0.05
  done
  cat "$log"
}

build/release/bin/weiqian-server() { weiqian-server "$@"; }
