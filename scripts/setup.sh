# shellcheck shell=bash
# Installs packages and builds. Sourced by the other scripts, which keep stdout for their results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$root/build

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

step() {
    echo "== $1 (at ${SECONDS} s)"
}

# Installs those of the named Debian or Ubuntu packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        [[ -e $build_dir/build.ninja ]] ||
            echo "This is not Debian or Ubuntu: install the equivalents of: $*" >&2
        return
    fi
    local installed package missing=() as_root=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    ((EUID == 0)) || as_root=(sudo)
    echo "Installing: ${missing[*]}" >&2
    if ! { "${as_root[@]}" apt-get update -qq || true; } ||
        ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"; then
        echo "Cannot install them. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
} >&2 </dev/null

# Installs the packages in the named lists of scripts/packages.
install_lists() {
    local list packages=()
    for list in "$@"; do
        mapfile -t -O "${#packages[@]}" packages < <(grep -v -e '^#' -e '^$' "$root/scripts/packages/$list")
    done
    install_packages "${packages[@]}"
}

# build FOLDER TARGET... [-DOPTION...]: configures if need be, then builds what is stale.
build() {
    local folder=$1 targets=()
    shift
    while (($# > 0)) && [[ $1 != -* ]]; do
        targets+=("$1")
        shift
    done
    mkdir -p "$folder"
    (
        flock 9 # Two commands started together must not build at once.
        if (($# > 0)) || [[ ! -e $folder/build.ninja ]]; then
            cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "$@" || exit
        fi
        cd "$folder" && ninja "${targets[@]}" |
            sed -u -e '/Re-checking globbed directories/d' -e '/no work to do/d'
    ) 9>"$folder/.lock"
} >&2 </dev/null

# build_instrumented address|thread|fuzz TARGET...: builds in build-address, and so on. Only `fuzz`,
# for long runs of the fuzzers, is optimised: that takes longer than the tests would gain.
build_instrumented() {
    local kind=$1 sanitizers=address,undefined fuzz=ON level=-O0
    shift
    [[ $kind != thread ]] || sanitizers=thread fuzz=OFF
    [[ $kind != fuzz ]] || level=-O1
    build "$root/build-$kind" "$@" -DJUDGE_TESTS=ON -DJUDGE_SANITIZE=$sanitizers -DJUDGE_FUZZ=$fuzz \
        -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_FLAGS="$level -gline-tables-only -D_GLIBCXX_ASSERTIONS -Wno-deprecated-declarations"
}

run_pytest() {
    # The system's Python, since that is the one that has the packages.
    PYTHONDONTWRITEBYTECODE=1 /usr/bin/python3 -m pytest -q -n 2 "$@"
}

# need_tools PROGRAM[=VERSION]...: puts programs that Debian 12 lacks on the PATH, from conda-forge.
need_tools() {
    local tool folder
    for tool in "$@"; do
        folder=$build_dir/tools/${tool%=*}
        ! command -v "${tool%=*}" >/dev/null || continue
        if [[ ! -x $folder/bin/${tool%=*} ]]; then
            command -v micromamba >/dev/null ||
                { echo "Install ${tool%=*}, or micromamba to fetch it." && return 1; }
            micromamba create -q -y -p "$folder" -c conda-forge "$tool"
        fi
        PATH=$PATH:$folder/bin
    done
} >&2 </dev/null

need_lint_tools() {
    need_tools actionlint biome=2 mypy ruff
}
