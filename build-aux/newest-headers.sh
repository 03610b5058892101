#!/usr/bin/env bash
# newest-headers.sh FOLDER PACKAGE...
# Unpacks packages of Debian unstable in FOLDER, from this machine's mirror, and installs nothing.
set -euo pipefail
mkdir -p "$1/lists/partial"
cd "$1"
shift

# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
echo "deb $mirror unstable main" >sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Acquire::Languages=none)
rm -rf ./*.deb usr versions
"${apt[@]}" update --error-on=any
"${apt[@]}" download "$@"
for package in ./*.deb; do
    dpkg-deb --extract "$package" .
    dpkg-deb --show "$package" >>versions
done
