# Runs the contract tests with the real Proxmox provider, and plans every example with all real providers.
name: Providers

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # The providers' ranges are open, so a release of theirs can break the library with no commit here.
  schedule:
    - cron: '17 5 * * 1'

permissions:
  contents: read

jobs:
  providers:
    name: ${{ matrix.version }} bpg/proxmox
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        version: [oldest, newest]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - run: npm ci --ignore-scripts
      - run: npm run test:providers
        env:
          PROXMOX_PROVIDER_VERSION: ${{ matrix.version }}
