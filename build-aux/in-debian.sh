#!/usr/bin/env bash
# in-debian.sh SUITE ROOT SOURCES
# As root: runs the README's two commands on a copy of SOURCES, in a bare Debian that is made in ROOT
# unless it is there already.
set -euo pipefail
suite=$1 root=$2 sources=$3

if [[ ! -f $root/etc/debian_version || -d $root/debootstrap ]]; then
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    debootstrap --variant=minbase "$suite" "$root" ${mirror:+"$mirror"}
fi
# It finds and trusts the same package servers as this machine.
cp -L /etc/hosts /etc/resolv.conf /etc/ssl/certs/ca-certificates.crt "$root/etc/"
rm -rf "$root/src/libsprq"
mkdir -p "$root/src"
cp -R "$sources" "$root/src/libsprq"

# The mounts are private to the command, so none is left under ROOT.
# shellcheck disable=SC2016 # the inner shell expands them
unshare --mount sh -ec 'mount -t proc proc "$0/proc"; mount --rbind /dev "$0/dev"; exec chroot "$0" "$@"' \
    "$root" env -i HOME=/root LANG=C.UTF-8 PATH=/usr/sbin:/usr/bin PIP_CERT=/etc/ca-certificates.crt \
    sh -ec 'cd /src/libsprq; ./run demo; ./run test'
