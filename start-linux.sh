#!/bin/sh
# Double-click this file, or choose "Run as a program", to start cccj and open it in the browser.
start="$(cd "$(dirname "$0")" && pwd)/cccj/start.sh"

# Some file managers give it no window, in which to read messages and to stop the site.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" \
        "xfce4-terminal -x" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec $terminal sh "$start"
        fi
    done
fi
exec sh "$start"
