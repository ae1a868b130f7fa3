version: 2
updates:
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    # The ranges of the peers are a promise to users, so only raise one that no longer holds.
    versioning-strategy: increase-if-necessary
    groups:
      # These share TypeScript's minor version.
      jsii:
        patterns: [jsii, jsii-*, '@jsii/*', codemaker, typescript]
      development:
        dependency-type: development
        update-types: [minor, patch]

  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
    groups:
      actions:
        patterns: ['*']
