global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: winnow # The alerts look for this name.
    dns_sd_configs: # One target for each worker, however many there are.
      - {names: [worker], type: A, port: 9464}
