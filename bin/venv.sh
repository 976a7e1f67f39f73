# Sourced by the scripts beside it, with $root set. Makes .venv on first use, and again when the
# dependencies change. If $PYTHON is set, a new .venv prefers that interpreter.

find_python() {
    for python in "${PYTHON:-python3}" python3 python3.14 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "cosd needs Python 3.11 or later, and none is on PATH. Install one, then try again." >&2
    exit 1
}

# ensure_venv PROFILE: "run" for the programs, "dev" for the test tools too.
ensure_venv() {
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    stamp="$root/.venv/installed-$1"
    [ -x "$root/.venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return

    echo "Setting up $root/.venv. This happens once, and takes about a minute." >&2
    # Making it again with another Python would leave it with parts of both.
    if "$root/.venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python="$root/.venv/bin/python"
    else
        find_python
    fi
    [ "$1" = dev ] && target="$root[dev,feishu,ray,slack,voice]" || target="$root"
    if ! said=$({
        "$python" -m venv "$root/.venv" &&
            "$root/.venv/bin/python" -m pip install --quiet --disable-pip-version-check \
                --constraint "$root/constraints.txt" --editable "$target"
    } 2>&1 </dev/null); then
        printf '%s\n' "$said" "The set-up failed. Mend what it names above, then try again." >&2
        exit 1
    fi
    echo "$wanted" | tee "$root/.venv/installed-run" >"$stamp"
}
