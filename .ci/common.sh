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

# Prints the commit of release 0.1.0.
release_commit() {
    local commit=5c58681f6267c66d6a0bb5c88fb028e75623a267
    git cat-file -e "$commit^{commit}" 2>/dev/null ||
        fail "the release's commit, $commit, is missing; if this clone is shallow, run \`git fetch --unshallow\`"
    echo "$commit"
}

# unpack_release FOLDER: the files of the release.
unpack_release() {
    mkdir -p "$1"
    git archive "$(release_commit)" | tar --extract --directory "$1"
}
