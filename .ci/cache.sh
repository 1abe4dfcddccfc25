# For the scripts that fetch programs and models. Each is kept in the folder EARPIECE_TEST_CACHE.
python=${EARPIECE_TEST_PYTHON:-$PWD/.venv/bin/python}
cache=${EARPIECE_TEST_CACHE:-$HOME/.cache/earpiece-tests}

# Runs make_NAME in an empty folder of that name, unless an earlier run finished it. A download gets three tries.
once() {
  for _ in 1 2 3; do
    [ -e "$cache/$1.done" ] && return
    echo "Preparing $1 (${SECONDS} s)"
    rm -rf "${cache:?}/$1" && mkdir -p "$cache/$1"
    (cd "$cache/$1" && "make_$1") && touch "$cache/$1.done"
  done
  [ -e "$cache/$1.done" ]
}

from_conda() { micromamba create --yes --quiet --prefix "$PWD/env" --channel conda-forge "$@"; }
