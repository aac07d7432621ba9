#!/usr/bin/env bash
# Fuzzes each target in turn. Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")/../.."
fuzz=tests/fuzz
seconds=${1:-180}
targets=${*:2}

seeds() {
    case $1 in
        rewards) echo data/rewards/* data/tables.json data/adventure/common/config.json ;;
        decks) find data -name '*.dck' ;;
        maps) find data/adventure -type f ! -name '*.dck' ! -name config.json ;;
        relics) echo tests/carddef/fixtures/relics.json ;;
        saves) echo $fuzz/seeds/saves/* tests/carddef/fixtures/game-v1.json ;;
        patterns | formulas) ;;
        *) echo $fuzz/seeds/"$1"/* ;;
    esac
}

for target in ${targets:-$(cargo fuzz list --fuzz-dir $fuzz)}; do
    mkdir -p "$fuzz/corpus/$target"
    for seed in $(seeds "$target"); do cp "$seed" "$fuzz/corpus/$target/${seed//\//-}"; done
    options=(-max_total_time="$seconds" -timeout=30 -rss_limit_mb=1024 -print_final_stats=1)
    if [[ -f $fuzz/dictionaries/$target.dict ]]; then
        options+=(-dict="$fuzz/dictionaries/$target.dict")
    fi
    cargo fuzz run --fuzz-dir $fuzz --sanitizer none --debug-assertions --codegen-units 16 \
        "$target" -- "${options[@]}"
done
