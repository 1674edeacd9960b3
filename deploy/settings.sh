# shellcheck shell=bash
# Gives a command the user and the settings that systemd gives the site's services.

declare -A settings=()

fail() {
    printf 'cccj: %s\n' "$*" >&2
    exit 1
}

# Fills `settings` from a file. Nothing in it is run or expanded, and a line that systemd might
# read otherwise is refused. An error never repeats the line: it may hold a password.
read_settings() {
    local line number=0
    local name='^[[:space:]]*([A-Za-z_][A-Za-z0-9_]*)[[:space:]]*=[[:space:]]*' end='[[:space:]]*$'
    local single="'([^']*)'" double='"([^"\]*)"' bare="([^\"'\\[:space:]]([^\\]*[^\\[:space:]])?)?"
    while IFS= read -r line || [[ $line ]]; do
        number=$((number + 1))
        if [[ $line =~ $name$single$end || $line =~ $name$double$end || $line =~ $name$bare$end ]]; then
            settings[${BASH_REMATCH[1]}]=${BASH_REMATCH[2]}
        elif [[ ! $line =~ ^[[:space:]]*([#\;]|$) ]]; then
            fail "Line $number of $1 must be NAME=value," \
                "or NAME='value' if the value has a backslash or begins with a quote."
        fi
    done <"$1"
}

# The settings are exported rather than given to `env`, whose arguments every user can see.
as_site() (
    for name in $(compgen -e); do
        [[ $name == TERM ]] || export -n "${name?}"
    done
    export HOME=/var/lib/cccj LANG=C.UTF-8 PATH=/usr/local/bin:/usr/bin:/bin
    for name in "${!settings[@]}"; do
        export "$name=${settings[$name]}"
    done
    umask 077
    exec setpriv --reuid cccj --regid cccj --init-groups "$@"
)
