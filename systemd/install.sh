#!/bin/bash
# Makes a Raspberry Pi boot into the referee. Each version is built and tried beside the running one, and only
# then switched to. Nothing here reads or writes /var/lib/companion, where the saved games are.
set -euo pipefail
umask 022
export ORT_DISABLE_TELEMETRY=1 # trying the imports is to report to nobody

is_country() {
    local listed=/usr/share/zoneinfo/iso3166.tab
    [[ $1 =~ ^[A-Za-z]{2}$ ]] && { [[ ! -f $listed ]] || grep -qi "^$1\s" "$listed"; }
}

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [install|upgrade|uninstall] [--wiring PRESET] [--country CODE] [--dry-run]

  install, upgrade  Put this checkout in service (the default). Safe to run again.
  uninstall         Remove the program. Saved games and settings stay.
  --wiring PRESET   loose (the default), bonnet or waveshare.
  --country CODE    The two letters of the country whose Wi-Fi rules apply, such as GB or US.
  --dry-run         Print each change instead of making it. Needs no sudo.
  --image           For building a card image in a chroot: start nothing, and leave that to its first boot.
  --root DIR        For tests: take DIR as the system, and run only its own system programs.
END
}

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
CHECKOUT=$(dirname "$HERE")
PACKAGES=(python3-picamera2 python3-lgpio python3-spidev python3-numpy python3-pil python3-venv
    libzbar0 i2c-tools polkitd dnsmasq-base iw flite alsa-utils espeak-ng)
UNITS=(companion.service companion-hotspot.service)
DEVICE_GROUPS=(gpio i2c spi video render audio)
# A frame takes 24 ms at this speed, and 95 ms at the default.
FAST_I2C="dtparam=i2c_arm_baudrate=400000"
MARK="# Added by the companion installer"
# Time for the recogniser to load after the service has said that it is ready, and for systemd to act on a hang.
LOADING_SECONDS=20
# How long apt is waited for, and how often it is tried. A first boot's own update can take minutes.
APT_SECONDS=600 APT_PAUSE_SECONDS=10

action=install choices=() image=false dry_run=false root="" reboot=false
scratch="" unproven="" previous="" switched=false

say() { printf '%s\n' "$*"; }

fail() {
    say "$1" >&2
    exit "${2:-1}"
}

read_arguments() {
    while (($#)); do
        case $1 in
        install | upgrade | uninstall) action=$1 ;;
        --dry-run) dry_run=true ;;
        --wiring)
            [[ ${2:-} =~ ^(loose|bonnet|waveshare)$ ]] || fail "--wiring takes loose, bonnet or waveshare." 2
            choices+=("wiring = \"$2\"")
            shift
            ;;
        --country)
            is_country "${2:-}" || fail "--country takes a country's two letters, such as GB or US." 2
            choices+=("wifi_country = \"${2^^}\"")
            shift
            ;;
        --image) image=true ;;
        --root)
            [[ -d ${2:-} ]] || fail "--root takes a folder that exists." 2
            root=$(cd "$2" && pwd)
            shift
            ;;
        -h | --help) usage && exit ;;
        *) fail "$1 is not an option; see --help." 2 ;;
        esac
        shift
    done
    OPT=$root/opt/companion
    SETTINGS=$root/etc/companion/settings.toml
    SYSTEMD=$root/etc/systemd/system
    UNIT=$SYSTEMD/companion.service
    HOTSPOT=$root/var/lib/companion-hotspot
    RULE=$root/etc/polkit-1/rules.d/50-companion.rules
    COMMAND=$root/usr/local/bin/companion
    BOOT=$root/boot/firmware/config.txt
}

# Runs one of the system's programs. Under --root that is the folder's own, so a test cannot reach the real system.
system() {
    local folder
    for folder in usr/sbin usr/bin sbin bin; do
        if [[ -x $root/$folder/$1 ]]; then
            "$root/$folder/$1" "${@:2}"
            return $? # a bare return in a trap would give the status from before the trap
        fi
    done
    say "$1 is not installed." >&2
    return 127
}

# Every change goes through here.
change() {
    if $dry_run; then
        case $1 in
        apt_get) say "  would run: apt-get ${*:2}" ;;
        system) say "  would run: ${*:2}" ;;
        speed_up_i2c) say "  would add $FAST_I2C to $BOOT" ;;
        *) say "  would run: $*" ;;
        esac
    else
        "$@"
    fi
}

check_machine() {
    $dry_run || [[ -n $root || $EUID == 0 ]] || fail "This needs root: run it with sudo, or try --dry-run." 2
    local unfit=""
    if ! $image && grep -qs overlayroot=tmpfs "$root/proc/cmdline"; then
        unfit="The overlay file system is on, so every change would vanish: switch it off in raspi-config and reboot."
    elif [[ $action == uninstall ]]; then
        return
    elif [[ ! -x $root/usr/bin/raspi-config || ! -f $BOOT ]]; then
        unfit="This is not Raspberry Pi OS Bookworm or later. On other computers, use ./run play."
    elif [[ $(system dpkg --print-architecture) != *64 ]]; then
        unfit="This system is 32-bit. Flash Raspberry Pi OS Lite (64-bit)."
    elif ! $image && [[ ! -d $root/run/systemd/system ]]; then
        unfit="systemd is not running, so the service could not be tried. In a chroot, add --image."
    fi
    if [[ -n $unfit ]]; then
        $dry_run || fail "$unfit" 2
        say "A real run would stop here. $unfit"
    fi
}

take_turn() {
    $dry_run && return
    mkdir -p "$root/run"
    exec 9>"$root/run/companion-install.lock"
    flock --nonblock 9 || fail "Another run of the installer has not finished."
}

# DPkg::Lock::Timeout waits only for dpkg's lock, not for those of the lists and the downloads. A Pi also boots with
# an old date, at which the lists are not valid yet.
apt_get() {
    local waited=0
    until LC_ALL=C system apt-get -o DPkg::Lock::Timeout=$APT_SECONDS "$@" 2>"$scratch/apt-errors"; do
        if ((waited >= APT_SECONDS)) || ! grep -Eq 'Could not get lock|not valid yet' "$scratch/apt-errors"; then
            cat "$scratch/apt-errors" >&2
            return 1
        fi
        ((waited)) || say "Waiting for the system's own update, or for its clock"
        system sleep $APT_PAUSE_SECONDS
        waited=$((waited + APT_PAUSE_SECONDS))
    done
    cat "$scratch/apt-errors" >&2
}

install_packages() {
    say "Installing the system's packages"
    export DEBIAN_FRONTEND=noninteractive
    change apt_get update
    # What is there already is left alone: an upgrade of numpy or picamera2 could not be rolled back.
    change apt_get install --yes --no-install-recommends --no-upgrade "${PACKAGES[@]}"
}

add_user() {
    say "Adding the user companion"
    if ! system getent passwd companion >/dev/null; then
        change system useradd --system --user-group --no-create-home --home-dir /var/lib/companion \
            --shell /usr/sbin/nologin companion
    fi
    local group
    for group in "${DEVICE_GROUPS[@]}"; do
        if system getent group "$group" >/dev/null; then
            change system usermod --append --groups "$group" companion
        fi
    done
}

enable_buses() {
    say "Switching on I2C and SPI"
    local bus
    for bus in i2c spi; do
        # To raspi-config, 0 means on.
        [[ $(system raspi-config nonint "get_$bus" 2>/dev/null) == 0 ]] || reboot=true
        change system raspi-config nonint "do_$bus" 0
    done
    if ! grep -Eqs '^[^#]*i2c(_arm)?_baudrate=' "$BOOT"; then
        change speed_up_i2c
        reboot=true
    fi
}

speed_up_i2c() {
    [[ -z $(tail -c 1 "$BOOT") ]] || echo >>"$BOOT"
    # The file may end inside a section for another board.
    printf '%s\n' "$MARK" "[all]" "$FAST_I2C" >>"$BOOT"
}

write_settings() {
    if [[ ! -e $SETTINGS ]]; then
        say "Writing $SETTINGS"
        change install -D -m 644 "$HERE/settings.toml" "$SETTINGS"
    fi
}

# A power cut or a full card leaves the old file or the new one, whole.
replace() {
    mkdir -p "$(dirname "$2")"
    [[ ! -f $2 ]] || cp -p "$2" "$2.new" || true # for its owner and mode
    cat "$1" >"$2.new" && system sync "$2.new" && mv -T "$2.new" "$2"
}

# pip builds in the folder that it is given, and would leave files of root's in the checkout.
copy_source() {
    mkdir "$scratch/source"
    (cd "$CHECKOUT" && shopt -s nullglob &&
        tar -c --exclude=__pycache__ pyproject.toml README.md LICENSE* companion hardware vision systemd) |
        tar -x --no-same-owner -C "$scratch/source"
    chmod -R a+rX "$scratch/source"
    # A numpy from pip would hide the system's, and picamera2 would no longer import.
    system python3 -I -c 'import numpy; print("numpy==" + numpy.__version__)' >"$scratch/source/constraints.txt"
    system python3 --version >"$scratch/source/python.txt"
}

fingerprint() {
    (cd "$scratch/source" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum | sha256sum)
}

build() {
    local release=$1 stamp
    stamp=$(fingerprint)
    system python3 -m venv --system-site-packages "$release"
    "$release/bin/python" -I -m pip install --quiet --no-cache-dir --disable-pip-version-check --prefer-binary \
        --constraint "$scratch/source/constraints.txt" "$scratch/source"
    cp "${UNITS[@]/#/$HERE/}" "$HERE/50-companion.rules" "$release"
    say "$stamp" >"$release/fingerprint"
    (cd "$release" && find . -type f -print0 | xargs -0 sha256sum) >"$scratch/checksums"
    mv "$scratch/checksums" "$release"
}

# A power cut can damage a file that nobody was writing.
is_sound_and_current() {
    [[ -n $1 && $(fingerprint) == "$(cat "$1/fingerprint")" ]] &&
        (cd "$1" && sha256sum --check --status checksums) && imports_work "$1"
}

# In the scratch folder, since lgpio leaves a pipe wherever it is imported.
imports_work() {
    local modules="picamera2, cv2, lgpio, pyzbar.pyzbar, companion.games"
    # An image is often built under emulation, where onnxruntime dies of the host's /proc/cpuinfo.
    $image || modules+=", onnxruntime"
    (cd "$scratch" && "$1/bin/python" -I -c "import $modules")
}

# Checks the settings as they would be with the choices made, and leaves them so in the scratch folder. The old version
# may not know a choice, so it must never meet that file.
draft_settings() {
    "$1/bin/python" -I - "$SETTINGS" "$scratch/settings.toml" "${choices[@]}" <<'END'
import pathlib, re, sys
from companion.storage import settings, textfile
from companion import errors
real, draft = map(pathlib.Path, sys.argv[1:3])
try:
    text = textfile.read_text(real)
    for choice in sys.argv[3:]:
        text, found = re.subn(rf"(?m)^[ \t]*{choice.split()[0]}\s*=.*", choice, text)
        text = text if found else f"{choice}\n{text}"
    draft.write_text(text, "utf-8")
    settings.load(draft)
except errors.Unusable as error:
    sys.exit(str(error).replace(str(draft), str(real)))
END
}

# Takes a release, and a file of settings that go with it if that exists.
switch_to() {
    local unit
    # The new files reach the card before anything names them.
    system sync
    for unit in "${UNITS[@]}"; do
        # An older version, on being put back, may have fewer.
        if [[ -e $1/$unit ]]; then replace "$1/$unit" "$SYSTEMD/$unit"; else rm -f "$SYSTEMD/$unit"; fi
    done
    replace "$1/50-companion.rules" "$RULE"
    mkdir -p "$(dirname "$COMMAND")"
    ln -sfn "$OPT/current/bin/companion" "$COMMAND"
    ln -sfn "$1" "$OPT/next"
    mv -T "$OPT/next" "$OPT/current"
    # On a card image the settings are a link to the boot partition.
    [[ ! -e $2 ]] || replace "$2" "$(readlink -f "$SETTINGS")"
    $image || system systemctl daemon-reload
    system systemctl enable --quiet companion.service
    $image || system systemctl restart companion.service
}

# Longer than the watchdog, or a version that hangs would pass.
trial_seconds() {
    say $(($(sed -n 's/^WatchdogSec=//p' "$HERE/companion.service") + LOADING_SECONDS))
}

running_process() {
    system systemctl is-active --quiet companion.service &&
        system systemctl show --value --property=MainPID companion.service | grep -Ex '[1-9][0-9]*'
}

stays_up() {
    local first last
    first=$(running_process) && system sleep "$(trial_seconds)" && last=$(running_process) && ((first == last))
}

put_in_service() {
    copy_source
    local release=$previous
    if ! is_sound_and_current "$previous"; then
        say "Building this version, which takes some minutes"
        mkdir -p "$OPT/releases"
        release=$(mktemp -d "$OPT/releases/XXXXXX")
        unproven=$release
        chmod 755 "$release"
        build "$release"
        imports_work "$release"
    fi
    draft_settings "$release"
    "$release/bin/python" -I -m hardware.voice.files "$OPT/voice" || say "Until a later run gets it, a plainer one speaks."
    $image || say "Starting the service, and watching it for $(trial_seconds) seconds"
    # Should the power fail during the trial, the next run must know which version was sound.
    [[ -z $previous ]] || ln -sfn "$previous" "$OPT/proven"
    if ((${#choices[@]} == 0)); then
        rm "$scratch/settings.toml"
    else
        [[ -e $OPT/proven.toml ]] || replace "$SETTINGS" "$OPT/proven.toml"
        replace "$scratch/settings.toml" "$OPT/on-trial.toml"
    fi
    switched=true
    switch_to "$release" "$scratch/settings.toml"
    $image || stays_up || fail "The service did not stay up; see journalctl -u companion."
    switched=false unproven=""
    rm -f "$OPT"/{proven,proven.toml,on-trial.toml}
    find "$OPT/releases" -mindepth 1 -maxdepth 1 ! -samefile "$release" -exec rm -rf {} +
}

remove_service() {
    [[ ! -e $UNIT ]] || change system systemctl disable --quiet --now companion.service
    change rm -rf "${UNITS[@]/#/$SYSTEMD/}" "$RULE" "$COMMAND" "$OPT" "$HOTSPOT"
    change system systemctl daemon-reload
}

# Runs however the script ends, a dropped SSH connection included.
tidy_up() {
    local status=$? standing=${previous:+" The old version is still in service."}
    set +e
    trap '' HUP INT TERM PIPE
    if $switched && [[ -z $previous ]]; then
        remove_service
    elif $switched; then
        switch_to "$previous" "$OPT/proven.toml" || standing=" The old version is back in place, but did not start either."
        rm -f "$OPT"/{proven,proven.toml,on-trial.toml}
    fi
    rm -rf "$scratch" ${unproven:+"$unproven"}
    if ((status)); then
        say "The installation failed.$standing Saved games are untouched." >&2
    fi
    exit $((status ? 1 : 0))
}

install_all() {
    if ! $dry_run; then
        [[ ! -e $OPT/current/fingerprint ]] || previous=$(readlink "$OPT/current")
        # A trial that a power cut broke off is finished first.
        if [[ -e $OPT/proven/fingerprint ]] && ! stays_up; then
            previous=$(readlink "$OPT/proven") switched=true
            # Settings that have been edited since are the owner's again.
            cmp --silent "$SETTINGS" "$OPT/on-trial.toml" || rm -f "$OPT/proven.toml"
        else
            rm -f "$OPT/proven.toml"
        fi
        # Not /tmp, which is in memory on Trixie.
        mkdir -p "$root/var/tmp"
        rm -rf "$root/var/tmp/companion."?????? # left by a power cut
        scratch=$(mktemp -d "$root/var/tmp/companion.XXXXXX")
        export TMPDIR=$scratch
        trap tidy_up EXIT
        trap 'exit 1' HUP INT TERM PIPE
    fi
    install_packages
    add_user
    enable_buses
    write_settings
    if $dry_run; then
        say "  would build $CHECKOUT under $OPT/releases, with the system's numpy, and try its imports"
        ((${#choices[@]} == 0)) || printf '  would set %s\n' "${choices[@]/%/ in $SETTINGS}"
        say "  would download the voice to $OPT/voice"
        say "  would write ${UNITS[*]/#/$SYSTEMD/} $RULE $COMMAND"
        say "  would start the service, and go back to the old version unless it stays up"
        say "Nothing was changed."
        return
    fi
    put_in_service
    say "Installed. The settings are in $SETTINGS."
    if $reboot && ! $image; then say "Now run sudo reboot, to bring up the OLED's bus."; fi
}

uninstall_all() {
    say "Removing the service and the program"
    remove_service
    if grep -qsx "$MARK" "$BOOT"; then
        # The [all] between them stays: lines may have been added below it since.
        change sed -i -e "/^$MARK\$/d" -e "/^$FAST_I2C\$/d" "$BOOT"
    fi
    say "Kept: saved games in /var/lib/companion, their user, the settings, the system's packages and the buses."
}

read_arguments "$@"
check_machine
take_turn
if [[ $action == uninstall ]]; then uninstall_all; else install_all; fi
