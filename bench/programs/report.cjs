/** Runs `work`, and prints its seconds and the process's peak memory as JSON. */
function report(work) {
  const start = performance.now();
  work();
  const seconds = (performance.now() - start) / 1000;
  console.log(JSON.stringify({ seconds, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }));
}

module.exports = { report };
