#!/bin/bash -e
# Whatever is in the image is on every card made from it, so a password or a key ends the build.
cd "${ROOTFS_DIR:?}"
shopt -s nullglob

found=$(awk -F: '$2 !~ /^[!*]+$/ { print "a password for " $1 }' etc/shadow)
for file in etc/ssh/ssh_host_*_key {root,home/*}/.ssh/{authorized_keys,id_*} \
    etc/NetworkManager/system-connections/* var/lib/companion{,-hotspot}/*; do
    [[ ! -s $file ]] || found+=$'\n'"/$file"
done
if [[ -n $found ]]; then
    printf 'The image must hold no secret, but has:\n%s\n' "${found#$'\n'}" >&2
    exit 1
fi
