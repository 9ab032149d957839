#!/bin/sh
# Finds node, npm, chromium or firefox on PATH. Installs it where the system's packages allow, and otherwise names it.
set -eu

case "$1" in
node) names="node" debian="nodejs" brew="node" ;;
npm) names="npm" debian="npm" brew="node" ;;
chromium) names="chromium-headless-shell chromium chromium-browser google-chrome" debian="chromium-headless-shell fonts-dejavu-core" brew="chromium" ;;
firefox) names="firefox-esr firefox" debian="firefox-esr" brew="firefox" ;;
*) echo "usage: $0 node|npm|chromium|firefox" >&2 && exit 2 ;;
esac

found() {
	for name in $names; do
		command -v "$name" >/dev/null && return 0
	done
	return 1
}

found && exit 0
[ "$(id -u)" = 0 ] && as_root="" || as_root="sudo -n"
if command -v apt-get >/dev/null && $as_root true 2>/dev/null; then
	echo "Installing $debian with apt-get"
	$as_root apt-get update -qq || true
	$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $debian >/dev/null || true
elif command -v brew >/dev/null; then
	brew install "$brew" || true
fi
found && exit 0
echo "error: $1 is not on PATH, and could not be installed. Install it (on Debian: apt-get install $debian)." >&2
exit 1
