# shellcheck shell=bash
# Installing packages and building, for run, run-tests and .ci/run. All output goes to stderr.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034
build_packages=(g++ cmake ninja-build pkg-config libsodium-dev libutf8proc-dev libsimdjson-dev
  libcli11-dev nlohmann-json3-dev zlib1g-dev libncurses-dev libboost-dev libpugixml-dev libcsv-dev gettext
  libseccomp-dev libsqlite3-dev libssl-dev)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev minisign time tmux procps python3 libbenchmark-dev
  curl python3-nacl python3-polib strace default-jdk-headless)
sanitizer_packages=(clang-19 libclang-rt-19-dev)
command -v node >/dev/null || test_packages+=(nodejs)
# Ubuntu has Chromium only as a snap; without it the pages' tests report themselves skipped.
has_chromium() { grep -qx ID=debian /etc/os-release 2>/dev/null; }
if has_chromium; then
  test_packages+=(chromium chromium-driver python3-selenium libfaketime firefox-esr webkit2gtk-driver xvfb xauth
    fonts-nanum)
fi

step() { printf '\n== %s (%d s in)\n' "$1" "$SECONDS"; }

install_packages() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's versions of:" >&2
    echo "  $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  # Standard input may hold a thread to verify, so apt must not read it.
  "${as_root[@]}" apt-get update -q </dev/null >&2 || echo "Going on with the old package lists." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -q -y --no-install-recommends "${missing[@]}" </dev/null >&2 || exit 2
}

# A test puts a season behind Debian's Caddy. Installing it would also start it, on port 80.
unpack_caddy() {
  local folder=$root/build/caddy
  if command -v caddy >/dev/null || [[ -x $folder/usr/bin/caddy ]]; then return; fi
  mkdir -p "$folder"
  (cd "$folder" && apt-get download -q caddy && dpkg-deb -x caddy_*.deb .) </dev/null >&2 ||
    echo "Caddy could not be had, so its test will report itself skipped." >&2
}

# The tools in package-lock.json.
install_node_modules() {
  command -v npm >/dev/null || install_packages npm
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
    npm ci --prefix "$root" --loglevel=error </dev/null >&2 || exit 2
}

# build_sanitized TARGET
build_sanitized() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" "${sanitizer_packages[@]}"
  build_runner
  build sanitize "$1" "$runner_option" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Sanitize \
    -DPLAYPROOF_TESTS=ON -DPLAYPROOF_WERROR=ON
}

# The engine for rules in JavaScript. A build keeps it from then on.
runner_option=-DPLAYPROOF_RUNNER=$root/build/script/runner.js
build_runner() {
  command -v node >/dev/null || install_packages nodejs
  install_node_modules
  node "$root/scripts/page/quickjs.mjs" "$root/build/script" >&2 || exit 2
}

# build_with_page TARGET [CMAKE-OPTION...]
build_with_page() {
  "$root/scripts/build-page"
  build release "$@" -DPLAYPROOF_PAGE="$root/build/web/playproof.html" "$runner_option"
}

# build FOLDER TARGET [CMAKE-OPTION...]
build() {
  local folder=$root/build/$1 target=$2 cache=$root/build/$1/CMakeCache.txt
  shift 2
  # CMake refuses a build folder that was made before the checkout was moved.
  if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$cache"; then
    rm -rf "$cache" "$folder/CMakeFiles"
  fi
  mkdir -p "$folder"
  (
    if command -v flock >/dev/null; then flock 9; fi
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "$@" &&
      cmake --build "$folder" --target "$target"
  ) 9>"$folder/lock" </dev/null >&2 || {
    echo "The build failed; the first error above says why." >&2
    exit 2
  }
}
