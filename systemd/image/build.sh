#!/bin/bash
# Builds a card image that boots straight into the referee: Raspberry Pi OS Lite, by pi-gen, with one more stage.
set -euo pipefail
umask 022

is_country() {
    local listed=/usr/share/zoneinfo/iso3166.tab
    [[ $1 =~ ^[A-Za-z]{2}$ ]] && { [[ ! -f $listed ]] || grep -qi "^$1\s" "$listed"; }
}

usage() {
    cat <<'END'
Usage: sudo systemd/image/build.sh [--wiring PRESET] [--country CODE] [--pi-gen DIR]

  --wiring PRESET  loose (the default), bonnet or waveshare.
  --country CODE   The two letters of the country whose Wi-Fi rules apply, such as GB or US.
  --pi-gen DIR     Where pi-gen is, or is to be fetched to. The default is /var/tmp/companion-pi-gen.

Both choices can be changed later, in companion.txt on the card. The image is left in dist/.
END
}

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
CHECKOUT=$(dirname "$(dirname "$HERE")")
PI_GEN_URL=https://github.com/RPi-Distro/pi-gen.git
pi_gen=/var/tmp/companion-pi-gen choices=""

fail() {
    echo "$1" >&2
    exit 2
}

while (($#)); do
    case $1 in
    --wiring) [[ ${2:-} =~ ^(loose|bonnet|waveshare)$ ]] || fail "--wiring takes loose, bonnet or waveshare." ;;&
    --country) is_country "${2:-}" || fail "--country takes a country's two letters, such as GB or US." ;;&
    --wiring | --country) choices+=" $1 $2" ;;
    --pi-gen) pi_gen=$(realpath -qm "${2:-}") || fail "--pi-gen takes a folder." ;;
    -h | --help) usage && exit ;;
    *) fail "$1 is not an option; see --help." ;;
    esac
    shift 2
done
[[ $pi_gen != *[[:space:]]* ]] || fail "pi-gen cannot work in a folder with a space in its path: name another with --pi-gen."

[[ -e $pi_gen ]] || git clone --depth 1 --branch arm64 "$PI_GEN_URL" "$pi_gen"
[[ -x $pi_gen/build.sh && -d $pi_gen/stage2 ]] || fail "$pi_gen is not a copy of pi-gen."
[[ -O $pi_gen || $(stat -c %u "$pi_gen") == "${SUDO_UID:-}" ]] ||
    fail "$pi_gen is another user's, and its scripts would run as root: name another with --pi-gen."
cd "$pi_gen"

rm -rf stage-companion
cp -r "$HERE/stage-companion" .
touch stage2/SKIP_IMAGES # or plain Lite is exported too
# cloud-init would wait at each boot for a network that a box may never have.
[[ ! -d stage2/04-cloud-init ]] || touch stage2/04-cloud-init/SKIP

# An empty environment, since pi-gen would bake in any password or key that it found there. For the same reason, a
# config of someone else's is not used.
[[ ! -e config ]] || fail "$pi_gen/config could put a password in the image: move it away, or name another --pi-gen."
env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root ${SUDO_UID:+"SUDO_UID=$SUDO_UID"} \
    ${http_proxy:+"http_proxy=$http_proxy"} ${https_proxy:+"https_proxy=$https_proxy"} \
    IMG_NAME=pirate-companion TARGET_HOSTNAME=companion STAGE_LIST="stage0 stage1 stage2 stage-companion" \
    ENABLE_SSH=0 ENABLE_CLOUD_INIT=0 DEPLOY_COMPRESSION=xz DEPLOY_DIR="$CHECKOUT/dist" \
    COMPANION_CHECKOUT="$CHECKOUT" COMPANION_CHOICES="$choices" ./build.sh

[[ -z ${SUDO_UID:-} ]] || chown -R "$SUDO_UID:${SUDO_GID:-}" "$CHECKOUT/dist"
echo "The image is in $CHECKOUT/dist."
