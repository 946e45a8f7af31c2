# shellcheck shell=bash
# What the scripts that build for other systems share. They run on Debian, with micromamba.

# Installs those of the Debian packages that are missing.
need() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
}

# Runs a cargo command for $target. The standard library is built from its source, as rustup cannot
# fetch it everywhere.
cross() {
    local rust="${XDG_CACHE_HOME:-$HOME/.cache}/steeplechase/rust-cross"
    [ -d "$rust/lib/rustlib/src" ] ||
        micromamba create -qy -p "$rust" -c conda-forge rust=1.96.0 rust-src=1.96.0
    PATH="$rust/bin:$PATH" RUSTC_BOOTSTRAP=1 \
        cargo "$1" --locked -Zbuild-std --target "${target:?}" --target-dir target/cross "${@:2}"
}

# Fails unless $1 has the counts of the native `bench`, which gets the other arguments. STEEPLECHASE
# is a native binary of this commit, if one is at hand.
same_bench() {
    local native
    native=$(${STEEPLECHASE:-cargo run -q --locked --} bench "${@:2}")
    diff <(echo "${native% * nps}") <(echo "${1% * nps}")
    echo "As native: ${native##*$'\n'}" | cut -d ' ' -f 1-4
}
