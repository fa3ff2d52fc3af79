#!/bin/bash -e
# Always from plain Lite, so that nothing of an earlier build stays. pi-gen has unmounted the folder by now.
rm -rf --one-file-system "${ROOTFS_DIR:?}"
copy_previous
