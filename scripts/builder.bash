# shellcheck shell=bash
# Builds images with Docker, or with Buildah where no engine runs. Sourced from the top of the repository.

version=$(sed -n 's/^project(weiqian VERSION \([^ ]*\).*/\1/p' CMakeLists.txt)
# shellcheck disable=SC2034
image=weiqian:$version

default_builder() { if docker info >/dev/null 2>&1; then echo docker; else echo buildah; fi; }

# Kept between runs, so that unchanged layers are not built again.
storage=(--root "$PWD/build/image/storage" --runroot "$PWD/build/image/run")
buildah=(buildah "${storage[@]}")

# prepare_buildah DEBIAN: makes that release's base image from its packages, so that no registry is needed.
prepare_buildah() {
  local base=docker.io/library/debian:$1-slim
  ((EUID == 0)) || { echo "Without a Docker engine this uses Buildah, which needs root: sudo $0" >&2; exit 1; }
  scripts/setup image
  "${buildah[@]}" inspect --type image "$base" >/dev/null 2>&1 ||
    mmdebstrap --quiet --variant=minbase --dpkgopt='path-exclude=/usr/share/'{doc,locale,man}'/*' "$1" |
    podman "${storage[@]}" import --quiet - "$base" >/dev/null
}

docker_build() { docker build "$@"; }
buildah_build() { "${buildah[@]}" build --isolation chroot --pull-never --format docker --layers "$@"; }

# docker_save IMAGE FILE
docker_save() { docker save --output "$2" "$1"; }
buildah_save() { "${buildah[@]}" push --quiet "$1" "docker-archive:$2:$1"; }
