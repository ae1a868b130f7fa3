const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** While `work` runs, a signal does not end this process. It stops Terraform in good order, and aborts `signal`. */
export async function outlivingSignals<T>(onFirst: () => void, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let repeat: NodeJS.Timeout | undefined;
  const interrupt = () => {
    if (controller.signal.aborted) return;
    controller.abort();
    onFirst();
    // A command hears a signal only while it runs a program, and might else go on to apply. It passes on one SIGTERM.
    repeat = setInterval(() => process.emit('SIGTERM', 'SIGTERM'), 100);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    clearInterval(repeat);
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
