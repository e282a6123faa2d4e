#!/usr/bin/env bash
# Builds static release archives and their checksums in dist/.
#
#   deploy/release.sh VERSION [OS/ARCH ...]
#
# It needs Go, tar, zip, and sha256sum or shasum.
set -euo pipefail
cd "$(dirname "$0")/.."

version=${1:-}
if [[ ! $version =~ ^v[0-9][0-9A-Za-z.+-]*$ ]]; then
	echo "usage: deploy/release.sh VERSION [OS/ARCH ...], as in: deploy/release.sh v1.0.0 linux/arm64" >&2
	exit 2
fi
shift
(($#)) || set -- {linux,darwin,windows}/{amd64,arm64}

checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)
# An archive names no owner, so that root does not unpack it as some other user.
ownerless=(--uid 0 --gid 0)
[[ $(tar --version) != *GNU* ]] || ownerless=(--owner 0 --group 0)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/archives"

for target in "$@"; do
	os=${target%/*} arch=${target#*/}
	name=pawnpost-$version-$os-$arch
	echo "building $name" >&2
	mkdir "$work/$name"
	# With a folder as its output, go names the program, and adds .exe for Windows.
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -tags timetzdata \
		-ldflags "-s -w -X pawnpost/bot/cli.release=$version" -o "$work/$name/" .
	cp -R LICENSE THIRD_PARTY_NOTICES.md README.md config.example.yaml docs "$work/$name"
	if [[ $os == linux ]]; then
		mkdir "$work/$name/deploy"
		cp deploy/pawnpost.service "$work/$name/deploy"
	fi
	if [[ $os == windows ]]; then
		(cd "$work" && zip -qrX "archives/$name.zip" "$name")
	else
		COPYFILE_DISABLE=1 tar -C "$work" --numeric-owner "${ownerless[@]}" -czf "$work/archives/$name.tar.gz" "$name"
	fi
done

sums=$(cd "$work/archives" && "${checksum[@]}" -- *)
mkdir -p dist
mv "$work"/archives/* dist
echo "$sums" | tee "dist/pawnpost-$version-checksums.txt"
