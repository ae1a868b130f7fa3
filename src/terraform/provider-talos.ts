// The package's `talos` namespace.
export * from '../../.gen/providers/talos/provider';
