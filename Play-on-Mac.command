#!/bin/sh
# Double-click this file to start Earpiece.
case $0 in */*) cd "${0%/*}" || exit ;; esac

for name in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
  python=$(command -v "$name") || continue
  # Apple's own is too old, and running it would offer to install the developer tools.
  [ "$python" = /usr/bin/python3 ] && [ -d /System/Library ] && continue
  "$python" -c 'import sys; assert sys.hexversion >= 0x030B0000' 2>/dev/null && exec "$python" run.py "$@"
done

echo "Earpiece needs Python 3.11 or newer, which is free. Get it from

    https://www.python.org/downloads/

Install it, then double-click this file again."
exit 1
