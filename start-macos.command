#!/bin/sh
# Double-click this file to start cccj and open it in the browser.
exec sh "$(dirname "$0")/cccj/start.sh"
