# The tests that would make CI too slow, or that need newer programs than conda-forge has.
name: Weekly

on:
  workflow_dispatch:
  schedule:
    - cron: '43 4 * * 1'

permissions:
  contents: read

jobs:
  crossed:
    name: The newest Terraform and OpenTofu, swapped
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      # The tests prefer what is on PATH. A wrapper would keep signals and exit codes from them.
      - uses: hashicorp/setup-terraform@v3
        with:
          terraform_version: latest
          terraform_wrapper: false
      - uses: opentofu/setup-opentofu@v1
        with:
          tofu_version: latest
          tofu_wrapper: false
      - run: npm run test:crossed

  contracts:
    name: Contract v1.14 with its own talosctl
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - name: Put talosctl on PATH
        run: |
          gh release download v1.14.6 --repo siderolabs/talos --pattern talosctl-linux-amd64 --dir "$RUNNER_TEMP"
          install -D "$RUNNER_TEMP/talosctl-linux-amd64" "$RUNNER_TEMP/bin/talosctl"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
        env:
          GH_TOKEN: ${{ github.token }}
      - run: npm test -- contracts.tools
        env:
          TALOS_CONTRACT: v1.14
