#!/bin/bash
# Puts this checkout online on a Debian server, or upgrades the site there. See docs/hosting.md.
set -euo pipefail
export PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin LC_ALL=C.UTF-8
umask 022

deploy=$(dirname "$(realpath "$0")")
checkout=$(dirname "$deploy")
# shellcheck source=deploy/settings.sh
. "$deploy/settings.sh"
cd /  # The site's user and PostgreSQL's may be unable to read the present folder.

USAGE="usage: deploy/install.sh DOMAIN [--own-proxy]

  DOMAIN       the site's name, such as cards.example.org, which must point to this server
  --own-proxy  leave HTTPS to a proxy of your own, and do not install Caddy"
SETTINGS=/etc/cccj.env
CADDYFILE=/etc/caddy/Caddyfile
UNITS=/etc/systemd/system
# Each release is a virtualenv of its own, and CURRENT is a link to the one that runs.
RELEASES=/opt/cccj-releases
CURRENT=/opt/cccj
WEB_PORTS=(8001 8002)
SERVICES=("${WEB_PORTS[@]/#/cccj-web@}" cccj-jobs)
NEEDED_MB=1000
PATIENCE_SECONDS=90

domain='' own_proxy=false replaces_nginx=false had_settings=false
release='' previous='' backup=''
# How far the work has got, for `clean_up`: preparing, stopped, switched or finished.
progress=preparing

step() { printf '\n== %s\n' "$1"; }

# Tries a command until it succeeds, and shows its last output if it never does.
eventually() {
    local output deadline=$((SECONDS + PATIENCE_SECONDS))
    until output=$("$@" 2>&1); do
        if ((SECONDS > deadline)); then
            printf '%s\n' "$output" >&2
            return 1
        fi
        sleep 1
    done
}

read_arguments() {
    local argument label='[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?' names=()
    for argument; do
        case $argument in
        -h | --help) echo "$USAGE" && exit ;;
        --own-proxy) own_proxy=true ;;
        -*) fail "There is no option '$argument'."$'\n'"$USAGE" ;;
        *) names+=("$argument") ;;
        esac
    done
    ((${#names[@]} == 1)) || fail "Give the site's name, once."$'\n'"$USAGE"
    domain=${names[0],,}
    if ((${#domain} > 253)) || [[ ! $domain =~ ^($label\.)+$label$ || $domain =~ \.[0-9]+$ ]]; then
        fail "'${names[0]}' is not a domain name. Give one such as cards.example.org, with no" \
            "https://, port or path. A name with accents is written in its xn-- form."
    fi
}

check_machine() {
    ((EUID == 0)) || fail "Run this as root: sudo deploy/install.sh $domain"
    local system free_mb
    # shellcheck source=/dev/null
    system=$(. /etc/os-release && echo "$ID ${VERSION_ID:-}")
    [[ $system == "debian "1[23] ]] || fail "This needs Debian 12 or 13, and here is $system."
    [[ -d /run/systemd/system ]] || fail "This needs systemd, which is not running here."
    [[ -f $checkout/requirements/base.txt ]] || fail "Run this in a whole checkout of cccj."
    command -v ss >/dev/null || fail "This needs the command ss: apt-get install iproute2"
    exec {lock}>/run/cccj-install.lock
    flock --nonblock "$lock" || fail "Another install.sh is running. Wait for it to finish."
    free_mb=$(df --block-size=1M --output=avail /opt | tail -1)
    ((free_mb >= NEEDED_MB)) || fail "This needs $NEEDED_MB MB free in /opt, which has $((free_mb))."
    getent ahosts "$domain" >/dev/null ||
        fail "The name $domain leads nowhere. Point it to this server in its DNS, and try again."
}

check_settings() {
    if [[ ! -e $SETTINGS ]]; then
        [[ ! -e $CURRENT ]] || fail "$CURRENT is here, but $SETTINGS is not. Put the site's" \
            "settings there, as in deploy/cccj.env, or move $CURRENT away if there is no site."
        return
    fi
    had_settings=true
    read_settings "$SETTINGS"
    local name
    for name in CCCJ_DATA_DIR CCCJ_SITE_URL CCCJ_TRUSTED_PROXIES REDIS_URL; do
        [[ ${settings[$name]:-} ]] || fail "$SETTINGS lacks $name. Add it, as in deploy/cccj.env."
    done
    local address=${settings[CCCJ_SITE_URL]%/}
    [[ ${address,,} == "https://$domain" ]] || fail "The site here is $address. To move it to" \
        "$domain, change CCCJ_SITE_URL in $SETTINGS first. Printed QR codes and mailed links" \
        "will then stop working."
}

# The names of the programs that listen on a port.
listeners() {
    ss --no-header --listening --tcp --processes "sport = :$1" |
        sed -E 's/.*users:\(\("([^"]*)".*/\1/' | sort -u
}

# Whether nginx has the site that the manual once described, and none but Debian's sample beside it.
nginx_serves_only_cccj() {
    local site
    for site in /etc/nginx/sites-enabled/* /etc/nginx/conf.d/*.conf; do
        case $site in
        */sites-enabled/cccj) ;;
        */sites-enabled/default) is_as_shipped /etc/nginx/sites-available/default || return ;;
        *) [[ ! -e $site ]] || return ;;
        esac
    done
    [[ -e /etc/nginx/sites-enabled/cccj ]]
}

is_as_shipped() {
    local sum
    sum=$(md5sum <"$1")
    [[ $(dpkg-query --show --showformat '${Conffiles}\n') == *" $1 ${sum%% *}"* ]]
}

check_ports() {
    local port program
    if [[ ! -e $CURRENT ]]; then
        for port in "${WEB_PORTS[@]}"; do
            program=$(listeners "$port")
            [[ ! $program ]] || fail "The site needs port $port, which $program is using."
        done
    fi
    if $own_proxy; then return; fi
    local advice="add --own-proxy and let it pass visitors on, as docs/hosting.md describes."
    for port in 80 443; do
        program=$(listeners "$port")
        if [[ $program == nginx ]] && nginx_serves_only_cccj; then
            replaces_nginx=true
        elif [[ $program && $program != caddy ]]; then
            fail "Caddy needs port $port, where $program may be serving other sites." \
                "Stop and disable $program, or $advice"
        fi
    done
    if [[ -e $CADDYFILE ]] && ! is_as_shipped "$CADDYFILE" && ! grep -q "^# Written by cccj" "$CADDYFILE"; then
        fail "$CADDYFILE has settings that would be lost. Move its sites to a file in" \
            "/etc/caddy/sites/ and delete it, or $advice"
    fi
}

install_packages() {
    step "Debian's packages"
    local packages states apt=(apt-get -qq -o DPkg::Lock::Timeout=300)
    mapfile -t packages <"$deploy/packages.txt"
    if $own_proxy; then mapfile -t packages < <(grep -vx caddy "$deploy/packages.txt"); fi
    states=$(dpkg-query --show --showformat '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) || true
    if [[ $states != installed ]]; then
        "${apt[@]}" update
        DEBIAN_FRONTEND=noninteractive "${apt[@]}" install --no-install-recommends --no-upgrade "${packages[@]}"
    fi
}

write_settings() {
    getent passwd cccj >/dev/null ||
        useradd --system --user-group --home-dir /var/lib/cccj --shell /usr/sbin/nologin cccj
    install -d -o cccj -g cccj -m 700 /var/lib/cccj
    if ! $had_settings; then
        sed "s/DOMAIN/$domain/" "$deploy/cccj.env" >"$scratch/cccj.env"
        install -g cccj -m 640 "$scratch/cccj.env" "$SETTINGS"
        read_settings "$SETTINGS"
    fi
}

build_release() {
    step "The program"
    mkdir -p "$RELEASES"
    release=$(mktemp -d "$RELEASES/$(date -u +%F)-XXXX")
    chmod 755 "$release"
    /usr/bin/python3 -m venv "$release"
    "$release/bin/pip" install --quiet --disable-pip-version-check \
        --constraint "$checkout/requirements/base.txt" "$checkout"
    # These load the pages, the server and the worker's tasks, while the old site still runs.
    as_site "$release/bin/cccj" check
    as_site "$release/bin/cccj" serve --help >/dev/null
}

# A fault in one of the other sites would keep Caddy from starting again.
draft_caddyfile() {
    mkdir -p /etc/caddy/sites
    sed "s/DOMAIN/$domain/" "$deploy/Caddyfile" >"$scratch/Caddyfile"
    caddy adapt --config "$scratch/Caddyfile" >/dev/null 2>"$scratch/faults" ||
        fail "Caddy cannot read its settings: $(tail -1 "$scratch/faults")"
}

as_postgres() {
    setpriv --reuid postgres --regid postgres --init-groups env -i LC_ALL="$LC_ALL" "$@"
}

sql() { as_postgres psql --no-psqlrc --quiet --tuples-only --no-align --command "$1"; }

# Any other database is the owner's own, and is left as it is.
has_standard_database() { [[ ${settings[DATABASE_URL]:-} =~ ^postgres(ql)?:///cccj$ ]]; }

encoding() { sql "SELECT pg_encoding_to_char(encoding) FROM pg_database WHERE datname = 'cccj'"; }

# The cluster's own default is SQL_ASCII if it was made under LANG=C.
create_database() {
    as_postgres createdb --owner cccj --template template0 --encoding UTF8 --locale C.UTF-8 "$1"
}

start_databases() {
    step "PostgreSQL and Redis"
    systemctl enable --quiet --now postgresql redis-server
    if has_standard_database; then
        eventually sql "SELECT 1" || fail "PostgreSQL does not answer. See /var/log/postgresql/."
        [[ $(sql "SELECT 1 FROM pg_roles WHERE rolname = 'cccj'") ]] || as_postgres createuser cccj
        [[ $(encoding) ]] || create_database cccj
    fi
}

stop_site() {
    if [[ -e $CURRENT ]]; then
        step "Stopping the site"
        previous=$(realpath "$CURRENT")
        tar --create --absolute-names --file "$scratch/replaced.tar" --ignore-failed-read \
            --warning=no-failed-read "$UNITS"/cccj-*.{service,timer} "$CADDYFILE"
        progress=stopped
        local service
        for service in "${SERVICES[@]}"; do
            if [[ -e $UNITS/${service/@*/@}.service ]]; then systemctl stop "$service"; fi
        done
    fi
}

back_up() {
    if $had_settings; then
        step "A backup"
        # With this name and in this folder, the Backups page lists it.
        local folder=${settings[CCCJ_DATA_DIR]}/backups
        backup=$folder/$(date -u +%F-%H%M%S-%6N)-upgrade.cccj
        as_site mkdir -p "$folder"
        as_site "$release/bin/cccj" backup "$backup"
    fi
}

convert_to_utf8() {
    local old
    old=cccj_before_utf8_$(date -u +%Y%m%d%H%M%S)
    as_postgres PGOPTIONS=--client-min-messages=warning dropdb --if-exists cccj_utf8_draft
    create_database cccj_utf8_draft
    as_postgres pg_dump --format custom --encoding UTF8 cccj |
        as_postgres pg_restore --single-transaction --dbname cccj_utf8_draft
    sql "ALTER DATABASE cccj RENAME TO $old; ALTER DATABASE cccj_utf8_draft RENAME TO cccj"
    echo "The database is now in UTF-8. Delete the old one when you have looked at the site:"
    echo "  runuser -u postgres -- dropdb $old"
}

migrate() {
    step "The database"
    if has_standard_database; then
        [[ $(encoding) == UTF8 ]] || convert_to_utf8
        # PostgreSQL would log a failed statement and its row, private links included.
        sql "ALTER DATABASE cccj SET log_min_error_statement = panic;
             ALTER DATABASE cccj SET log_error_verbosity = terse"
    fi
    as_site "$release/bin/cccj" migrate --verbosity 0
}

point_to() {
    ln -sfn "$1" "$CURRENT.new"
    mv -T "$CURRENT.new" "$CURRENT"
}

switch_release() {
    if [[ $previous == "$CURRENT" ]]; then  # A virtualenv that was installed by hand.
        mv -T "$CURRENT" "$RELEASES/by-hand"
        previous=$RELEASES/by-hand
    fi
    progress=switched
    point_to "$release"
    install -D -m 644 "$deploy/settings.sh" /usr/local/lib/cccj/settings.sh
    install -D -m 755 "$deploy/cccj" /usr/local/bin/cccj
    install -m 644 "$deploy"/*.{service,timer} "$UNITS"
    systemctl daemon-reload
}

answers() { curl --disable --silent --show-error --fail-with-body --noproxy '*' --max-time 20 "$@"; }

start_site() {
    step "Starting the site"
    local port
    systemctl enable --quiet "${SERVICES[@]}" cccj-backup.timer
    systemctl restart "${SERVICES[@]}" cccj-backup.timer
    for port in "${WEB_PORTS[@]}"; do
        eventually answers "http://127.0.0.1:$port/healthz" ||
            fail "The site does not answer. See: journalctl -u cccj-web@$port"
    done
    eventually as_site "$release/bin/celery" -A cccj inspect ping ||
        fail "The worker does not answer. See: journalctl -u cccj-jobs"
}

start_caddy() {
    step "HTTPS"
    install -m 644 "$scratch/Caddyfile" "$CADDYFILE"
    if $replaces_nginx; then systemctl disable --quiet --now nginx; fi
    systemctl enable --quiet caddy
    systemctl restart caddy
    # Caddy refuses the handshake until it has a certificate, whoever the issuer is.
    eventually answers --insecure --resolve "$domain:443:127.0.0.1" "https://$domain/healthz" ||
        fail "Caddy has got no certificate. $domain must point to this server, and its firewall" \
            "must let ports 80 and 443 in. See: journalctl -u caddy"
}

finish() {
    progress=finished
    local old has_owner
    for old in "$RELEASES"/*; do
        [[ $old -ef $release || $old -ef $previous ]] || rm -rf "$old"
    done
    step "cccj is running at https://$domain/"
    if $own_proxy; then echo "Your proxy must pass visitors to 127.0.0.1, ports ${WEB_PORTS[*]}."; fi
    if $replaces_nginx; then
        echo "Caddy has replaced nginx. To end certbot's renewals: certbot delete --cert-name $domain"
    fi
    has_owner=$(cccj shell --verbosity 0 --command 'print(User.objects.filter(is_owner=True).exists())')
    if [[ $has_owner == False ]]; then
        echo "Open this link to make the owner's account. \`cccj reset_password\` prints a new one."
        cccj reset_password
    fi
}

# A migration is one transaction, and the previous release refuses a database that has had one.
previous_can_run() {
    if [[ $progress == switched ]]; then
        point_to "$previous" && as_site "$CURRENT/bin/cccj" shell --verbosity 0 --command pass
    fi
}

go_back() {
    if previous_can_run; then
        tar --extract --absolute-names --file "$scratch/replaced.tar"
        systemctl daemon-reload
        systemctl restart "${SERVICES[@]}"
        if [[ $progress == switched ]] && ! $own_proxy && ! $replaces_nginx; then
            systemctl restart caddy
        fi
        rm -rf "$release"
        if eventually answers "http://127.0.0.1:${WEB_PORTS[0]}/healthz"; then
            echo "The upgrade failed, and the previous version is running again."
        else
            echo "The upgrade failed. The previous version is back, but does not answer either."
        fi
    else
        point_to "$release"
        echo "The previous version cannot use the database now, so the new one stays. Mend the cause"
        echo "and run this again, or see 'Going back' in docs/hosting.md."
        echo "The previous version is $previous, and its backup is $backup"
    fi
}

clean_up() {
    set +e
    trap '' HUP INT PIPE  # The site must come back even if the terminal has gone.
    if [[ $progress != finished ]]; then
        if $replaces_nginx; then  # Debian enables Caddy on installing it.
            systemctl disable --quiet --now caddy
            systemctl enable --quiet --now nginx
        fi
        if [[ $progress == preparing ]]; then
            [[ ! $release ]] || rm -rf "$release"
            echo "The install failed. If a site was running here, it is still running."
        elif [[ $previous ]]; then
            go_back
        else
            echo "The install is not finished. Mend the cause, and run it again."
        fi
    fi >&2
    rm -rf "$scratch"
}

read_arguments "$@"
check_machine
check_settings
check_ports

scratch=$(mktemp -d)
trap clean_up EXIT
install_packages
$own_proxy || draft_caddyfile
write_settings
build_release
start_databases

stop_site
back_up
migrate
switch_release
start_site
$own_proxy || start_caddy
finish
