machine:
  kubelet:
    extraConfig:
      maxPods: 200
  sysctls:
    fs.inotify.max_user_instances: '8192'
