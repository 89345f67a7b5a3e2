# shellcheck shell=bash
# What the stages share. They run as root inside the machine.
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]}:$LINENO failed: $BASH_COMMAND" >&2' ERR
# shellcheck source=tests/support/smoke.bash
source /mnt/smoke.bash

client=/mnt/client/usr/bin/weiqian
version=$(</mnt/version)
# Another machine would reach this one here.
outside=192.0.2.1
ip address replace $outside/32 dev lo

step() { echo "  $*"; }
compose() { docker compose --progress quiet "$@"; }
get() { curl --silent --show-error --fail --max-time 60 "$@"; }

# expect WANTED COMMAND...
expect() {
  local got
  got=$("${@:2}")
  [[ $got == "$1" ]] || fail "${*:2} gave '$got' and not '$1'"
}

fails() { if "$@"; then fail "$* did not fail"; fi; }

refuses_connections() {
  local status=0
  curl --silent --max-time 60 --output /dev/null "$1" || status=$?
  ((status == 7)) || fail "$1 is open"
}

# Into ~/weiqian, over whatever is there.
unpack_release() {
  step "load the image, and unpack the compose files"
  (cd /mnt/dist && sha256sum --quiet --check SHA256SUMS)
  [[ $(docker images --quiet "weiqian:$version") ]] || docker load --quiet --input "/mnt/dist/weiqian-$version-image.tar.gz"
  mkdir -p ~/weiqian
  tar -xf /mnt/dist/weiqian-*-compose.tar.gz -C ~/weiqian
  cd ~/weiqian
}

# The tables of the games that one of the two players has finished.
games() { "$client" history --profile jinhua --json | jq -c '[.entries[].table]'; }
has_games() { [[ $(games | jq length) == "$1" ]]; }

# play GAMES: plays both games, which must bring the record to that many.
play() {
  step "play both games"
  (play_both_games "$client") &>/tmp/play.log || { tail /tmp/play.log; return 1; }
  eventually has_games "$1"
}

replays_open() {
  local table
  for table in $(games | jq -r '.[]'); do "$client" verify --profile jinhua "$table" >/dev/null; done
}

add_ruleset() {
  mkdir -p "$1"
  sed 's/^id = "short"/id = "teahouse"/' /mnt/short.toml >"$1/teahouse.toml"
}
offers_ruleset() { get http://127.0.0.1:8080/catalog.json | grep -c '"teahouse"' >/dev/null; }

has_backup() { compgen -G "$1/weiqian-*Z.$2" >/dev/null; }
newest() { find "$1" -name 'weiqian-*Z.*' -printf '%f\n' | sort | tail -1; }

# console_opens KEY URL [CURL_OPTION...]: to the key, and only to it.
console_opens() {
  step "open the console at $2"
  get "${@:3}" --header "Authorization: Bearer $1" "$2/api/v1/admin/health" >/dev/null
  expect 401 curl --silent "${@:3}" --output /dev/null --write-out '%{http_code}' "$2/api/v1/admin/health"
}

# restore_in_compose FILE SERVER...
restore_in_compose() {
  step "restore $1"
  compose stop "${@:2}"
  compose up --detach --wait postgres
  compose exec -T postgres psql -q -U weiqian -d postgres \
    -c "ALTER DATABASE weiqian RENAME TO replaced_$(date +%s)" -c 'CREATE DATABASE weiqian'
  compose run -T --rm "$2" restore "/var/backups/weiqian/$1"
  compose up --detach --wait
}

show_memory() {
  local id name limit
  for id in $(docker ps --quiet --no-trunc); do
    name=$(docker inspect --format '{{.Name}}' "$id")
    limit=$(<"/sys/fs/cgroup/system.slice/docker-$id.scope/memory.max")
    [[ $limit != max ]] || fail "$name has no memory limit"
    step "memory of ${name#/}: $(memory_of "docker-$id.scope")"
  done
  step "memory of the machine: $(free -m | awk '/^Mem:/ { print $3 " of " $2 }') MB"
}

# memory_of UNIT: what it holds, less the file cache, which the kernel can take back.
memory_of() {
  local group=/sys/fs/cgroup/system.slice/$1
  awk -v limit="$(<"$group/memory.max")" '$1 == "anon" || $1 == "shmem" { held += $2 }
    END { printf "%d of %d MB", held / 2^20, limit / 2^20 }' "$group/memory.stat"
}

weiqian-admin() { sudo -u weiqian weiqian-server --config /etc/weiqian/server.toml "$@"; }
install_package() { DEBIAN_FRONTEND=noninteractive apt-get install -qq -o Dpkg::Use-Pty=0 "$@"; }
serves() { eventually get http://127.0.0.1:8080/readyz; }
