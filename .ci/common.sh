# Sourced by the scripts beside it. Moves to the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Tools outlive the checkout; builds do not.
tools="${XDG_CACHE_HOME:-$HOME/.cache}/spoils"
builds="$(realpath -m "${CARGO_TARGET_DIR:-target}")"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

# Each of these builds is made once and never debugged.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
# For manifests that optimise their dependencies, which costs these short runs more than it saves.
unoptimised=(--config 'profile.dev.package."*".opt-level = 0')

fail() {
    echo "$0: $*" >&2
    exit 1
}

need() {
    command -v "$1" >/dev/null || fail "$1 is not installed"
}

# use_conda NAME PACKAGE...: puts conda-forge's packages first on PATH, installing them once.
use_conda() {
    local prefix="$tools/$1"
    shift
    # The mark is made last, so that an install that was cut short is done again.
    if [[ ! -e "$prefix/complete" ]]; then
        need micromamba
        rm -rf "$prefix"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge "$@"
        touch "$prefix/complete"
    fi
    PATH="$prefix/bin:$PATH"
}
