#!/usr/bin/env bash
# newest-libraries.sh FOLDER PACKAGE...
# Unpacks -dev packages of Debian unstable in FOLDER, with their libraries and the C library that
# those need. They come from this machine's mirror, and nothing is installed.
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
libraries=(libc6)
for package in ./*.deb; do
    dpkg-deb --show "$package" >>versions
    libraries+=("$(dpkg-deb --field "$package" Depends | grep -oP '\S+(?= \(=)')")
done
"${apt[@]}" download "${libraries[@]}"
for package in ./*.deb; do
    dpkg-deb --extract "$package" .
done
