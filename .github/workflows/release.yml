# Publishes to npm and PyPI when a version tag is pushed. docs/install.md has the one-time set-up.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: '3.11'
      - uses: mamba-org/setup-micromamba@v2
      - name: The tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: .ci/run
      - name: The API baseline is this version's
        run: npm run baseline:api && git diff --exit-code test/fixtures/compatibility
      # npm refuses provenance unless the package names the repository that built it.
      - name: Name the repository
        run: |
          url="git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          sed -i "s|git+https://example.invalid/cdktf-talos-proxmox.git|$url|" README.md
          npm pkg set "repository.url=$url"
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error

  # Only these two jobs can publish, and they run none of the project's code.
  npm:
    needs: build
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - uses: actions/setup-node@v4
        with:
          # Its npm knows trusted publishing.
          node-version: 24
      - name: Publish
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          if [ -n "$NPM_TOKEN" ]; then npm config set "${registry#https:}:_authToken=$NPM_TOKEN"; fi
          npm publish ./js/*.tgz --provenance --access public

  pypi:
    needs: build
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: python
          attestations: true
