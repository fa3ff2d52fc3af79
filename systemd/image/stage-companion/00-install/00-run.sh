#!/bin/bash -e
# Runs the ordinary installer in the image, with the settings on the partition that any computer can edit.
set -o pipefail
source=/var/tmp/companion-source

mkdir -p "${ROOTFS_DIR:?}$source" "$ROOTFS_DIR/etc/companion"
tar -c -C "${COMPANION_CHECKOUT:?}" --exclude=__pycache__ pyproject.toml README.md LICENSE companion hardware vision systemd |
    tar -x --no-same-owner -C "$ROOTFS_DIR$source"
# Named .txt, so that a double click opens it.
install -m 644 "$COMPANION_CHECKOUT/systemd/settings.toml" "$ROOTFS_DIR/boot/firmware/companion.txt"
ln -sfn ../../boot/firmware/companion.txt "$ROOTFS_DIR/etc/companion/settings.toml"

on_chroot <<END
$source/systemd/install.sh --image ${COMPANION_CHOICES:-} </dev/null
END
rm -r "${ROOTFS_DIR:?}$source"
