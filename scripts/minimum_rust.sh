# Sourced from the repository's root, by the scripts that build for other targets.

# Puts the minimum Rust first on the PATH, with the target for wasm and any other packages of
# conda-forge that are named. micromamba installs what is missing in $OLD_RUST.
use_minimum_rust() {
    local minimum folder package missing=()
    minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    folder=${OLD_RUST:-$PWD/target/rust-$minimum}
    for package in rust rust-std-wasm32-unknown-unknown "$@"; do
        compgen -G "$folder/conda-meta/$package-$minimum.*" >/dev/null || missing+=("$package=$minimum.0")
    done
    if [ ! -d "$folder" ]; then
        micromamba create -y -q -p "$folder" -c conda-forge "${missing[@]}"
    elif [ ${#missing[@]} != 0 ]; then
        micromamba install -y -q -p "$folder" -c conda-forge "${missing[@]}"
    fi
    export PATH=$folder/bin:$PATH
    rustc --version | grep -F " $minimum."
}
