#!/usr/bin/env bash
# Builds an archive for each platform, and their checksums, in dist/. Usage: scripts/release.sh VERSION
set -euo pipefail
version=${1:?usage: scripts/release.sh VERSION}
cd "$(dirname "$0")/.."
rm -rf dist && mkdir dist

# Little time is spent in these packages, and inlining their calls would add half a megabyte.
compact=()
for package in mlr/cmd/... mlr/builtins/graphics/... mlr/builtins/packages/{ggplot2,car,knitr,broom,lmtest,sandwich,stats4}/... \
  mlr/runtime/advice mlr/builtins/utils/help mlr/builtins/packages/{forcats,lattice,scales} \
  mlr/builtins/stats/aov net/... crypto/{tls,x509} vendor/golang.org/x/crypto/cryptobyte github.com/yuin/goldmark/...; do
  compact+=(-gcflags "$package=-l")
done

for system in linux darwin windows; do
  for processor in amd64 arm64; do
    name=mlr-$version-$system-$processor
    mkdir -p "dist/$name/scripts"
    # HTTP/1.1 is enough to fetch a data file, and leaving out HTTP/2 makes the binary smaller.
    CGO_ENABLED=0 GOOS=$system GOARCH=$processor \
      go build -tags nethttpomithttp2 -trimpath "${compact[@]}" -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/mlr
    if (($(cat "dist/$name"/mlr* | wc -c) >= 30000000)); then
      echo "the binary of $name is not under 30 MB" >&2
      exit 1
    fi
    cp -R README.md CHANGELOG.md LICENSE NOTICE docs "dist/$name"
    cp scripts/*.mlr scripts/*.Rmd "dist/$name/scripts"
    tar -C dist -czf "dist/$name.tar.gz" "$name"
    rm -r "dist/$name"
  done
done
(cd dist && shasum -a 256 ./*.tar.gz > SHA256SUMS)
