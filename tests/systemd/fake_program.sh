#!/bin/bash
# Every system program of a scratch root, told apart by the name it is called by. It changes only that root.
root=${SCRATCH_ROOT:?} name=${0##*/}
echo "$name $*" >>"$root/../calls"
failing() { [[ ${FAILING:-} == "$1" ]]; }
# The seconds that this run has slept.
clock() { awk '$1 == "sleep" { seconds += $2 } END { print seconds + 0 }' "$root/../calls"; }
failing "$name" && exit 100
case $name in
apt-get)
    # As the real one: it gives up at once on the lock of the lists, whatever DPkg::Lock::Timeout says.
    if (($(clock) < ${LOCKED_SECONDS:-0})); then
        echo "E: Could not get lock /var/lib/apt/lists/lock. It is held by process 612 (apt-get)" >&2
        exit 100
    fi
    ;;
dpkg) echo "${ARCHITECTURE:-arm64}" ;;
getent) grep -qs "^$2:" "$root/etc/$1" ;;
useradd) echo "${*: -1}:" >>"$root/etc/passwd" ;;
raspi-config)
    case $2 in
    do_*) echo "$3" >"$root/etc/${2#do_}" ;;
    get_*) cat "$root/etc/${2#get_}" 2>/dev/null || echo 1 ;;
    esac
    ;;
python3)
    case $* in
    --version) echo "Python 3.11.2" ;;
    "-I -c import numpy"*) echo "numpy==${NUMPY:-1.24.2}" ;;
    "-m venv "*) mkdir -p "${*: -1}/bin" && ln -s "$(readlink -f "$0")" "${*: -1}/bin/python" ;;
    esac
    ;;
python)
    case $* in
    "-I -m pip "*)
        failing pip && exit 1
        failing power && kill -KILL "$PPID"
        failing hangup && kill -HUP "$PPID"
        cp "${*: -1}/constraints.txt" "${0%/*}/.."
        cp "${*: -1}/companion/__init__.py" "${0%/*}/companion"
        ;;
    "-I -m hardware.voice.files "*) ! failing download ;;
    "-I -c import picamera2"*) ! failing import && [[ -e ${0%/*}/companion ]] ;;
    *) exec "$REAL_PYTHON" "$@" ;;
    esac
    ;;
systemctl)
    running=$root/run/running
    # As in a chroot: it says so, does nothing, and succeeds.
    if [[ $1 != enable ]] && failing chroot; then
        echo "Running in chroot, ignoring command '$1'" >&2
        exit 0
    fi
    case $1 in
    restart)
        rm -f "$running"
        grep -q "never starts" "$root/opt/companion/current/bin/companion" && exit 1
        cp "$root/opt/companion/current/bin/companion" "$running"
        ;;
    disable) rm -f "$running" ;;
    is-active) [[ -e $running ]] ;;
    show)
        # A version that hangs while it loads is replaced only once the watchdog's 30 seconds are up.
        if grep -q "soon crashes" "$running" || { grep -q "soon hangs" "$running" && (($(clock) >= 15 + 30)); }; then
            wc -l <"$root/../calls"
        else
            echo 1234
        fi
        ;;
    esac
    ;;
esac
