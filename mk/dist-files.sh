#!/usr/bin/env bash
# dist-files.sh FOLDER fills a folder with everything of a release archive but the program.
set -euo pipefail
folder=$1

mkdir -p "$folder"
cp -R LICENSE CHANGELOG.md docs results "$folder"
cp mk/dist-readme.md "$folder/README.md"
(cd "$folder" && find docs results -type f \( -name '*.go' -o -name '.*' \) -delete)

# The archive has no source, so a link to it becomes plain text.
source='cmd|examples|experiments|game|graph|internal|mk|solver|tt'
find docs -name '*.md' | while read -r page; do
	sed -E "s#\[([^]]*)\]\((\.\./)+($source)(/[^)]*)?\)#\1#g" "$page" >"$folder/$page"
done
