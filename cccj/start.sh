#!/bin/sh
# What the double-click files for macOS and Linux run.
cd "$(dirname "$0")/.." || exit

language=${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-$LANG}}}
stub=
if [ "$(uname)" = Darwin ]; then
    language=$(defaults read -g AppleLocale)
    stub=/usr/bin/python3 # It is too old, and running it offers to install Xcode's tools.
fi
export CCCJ_LANGUAGE="${CCCJ_LANGUAGE:-${language%%[!a-z]*}}"

# The window may close with this script, so a failure waits until it has been read.
fail() {
    if [ -t 0 ]; then read -r _; fi
    exit 1
}

for name in python3 python3.14 python3.13 python3.12 python3.11; do
    python=$(command -v "$name") && [ "$python" != "$stub" ] || continue
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" run.py --open || fail
        exit
    fi
done

lv="Vajadzīgs Python 3.11 vai jaunāks. Instalējiet to no šīs lapas un atveriet šo failu vēlreiz:"
ca="Cal Python 3.11 o posterior. Instal·la’l des d’aquesta pàgina i torna a obrir aquest fitxer:"
en="Python 3.11 or later is needed. Install it from this page, and open this file again:"
case $CCCJ_LANGUAGE in
    lv) echo "$lv" ;;
    ca) echo "$ca" ;;
    en) echo "$en" ;;
    *) printf '%s\n' "$lv" "$ca" "$en" ;;
esac
echo "https://www.python.org/downloads/"
fail
