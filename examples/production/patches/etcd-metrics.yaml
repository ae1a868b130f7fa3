# Lets Prometheus scrape etcd, without authentication.
cluster:
  etcd:
    extraArgs:
      listen-metrics-urls: http://0.0.0.0:2381
