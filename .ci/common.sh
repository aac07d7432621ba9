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

# One commit for each version of the stored formats. The last is the release.
stored_by=(5c58681f6267c66d6a0bb5c88fb028e75623a267 b429c448dc63bfbd168f49bf2e5e098d4e839d86)
release="${stored_by[-1]}"

# unpack COMMIT FOLDER: the files of an earlier commit.
unpack() {
    git cat-file -e "$1^{commit}" 2>/dev/null ||
        fail "the commit $1 is missing; if this clone is shallow, run \`git fetch --unshallow\`"
    mkdir -p "$2"
    git archive "$1" | tar --extract --directory "$2"
}

# unpack_upgraded FOLDER: the files of the release, with the changelog's steps taken in its programs.
unpack_upgraded() {
    python3 -c 'import tomllib' 2>/dev/null || use_conda python-3.12 python=3.12
    unpack "$release" "$1"
    python3 .ci/upgrade/upgrade.py "$1"
}
