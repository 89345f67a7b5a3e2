# docs/operators/monitoring.md says what to do about each.
groups:
  - name: weiqian
    rules:
      - alert: WeiqianDown
        expr: up{job="weiqian"} == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.instance }} does not answer" }

      - alert: WeiqianNotReady
        expr: weiqian_ready == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.instance }} takes no new players" }

      - alert: WeiqianDatabaseDown
        expr: weiqian_database_up == 0
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "{{ $labels.instance }} cannot reach its database, or cannot write to it" }

      - alert: WeiqianSpoolNotDraining
        expr: min_over_time(weiqian_spool_entries[10m]) > 100
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} holds results that PostgreSQL does not have" }

      - alert: WeiqianSpoolRejected
        expr: weiqian_spool_rejected > 0
        labels: { severity: warning }
        annotations: { summary: "The database refuses results, which {{ $labels.instance }} keeps trying to store" }

      - alert: WeiqianTableSetAside
        expr: weiqian_set_aside_tables > 0
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} has set aside a table that it could not play" }

      - alert: WeiqianReloadRefused
        expr: weiqian_config_last_reload_successful == 0
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} has a faulty setting or ruleset, and would not start again" }

      - alert: WeiqianStoreFailing
        expr: sum by (instance) (rate(weiqian_store_failures_total[2m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations: { summary: "Reads or writes keep failing on {{ $labels.instance }}" }

      - alert: WeiqianStoreSlow
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(weiqian_store_latency_seconds_bucket[5m]))) > 0.5
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "Storage is slow on {{ $labels.instance }}" }

      - alert: WeiqianWebhooksFailing
        expr: weiqian_webhook_longest_wait_seconds > 600 or weiqian_webhooks_given_up > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: "The site is not accepting webhooks from {{ $labels.instance }}; see admin webhooks" }

      - alert: WeiqianLoopLagging
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(weiqian_loop_lag_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} is short of CPU" }

      - alert: WeiqianNearlyFull
        expr: weiqian_connections / weiqian_max_connections > 0.8
        for: 1m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} has used most of its connections" }

      # Phones fall silent and tables are abandoned on the best-run server, so timeouts count only in a flood.
      - alert: WeiqianLimitReached
        expr: >-
          increase(weiqian_limits_reached_total{limit!~".*-(timeout|life)"}[2m]) > 20
          or rate(weiqian_limits_reached_total[5m]) > 1
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} keeps reaching {{ $labels.limit }}" }

      - alert: WeiqianDiskLow
        expr: weiqian_disk_free_bytes < clamp((weiqian_disk_size_bytes > 0) / 10, 256 * 2^20, 2 * 2^30)
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "The disk for {{ $labels.folder }} on {{ $labels.instance }} is nearly full" }

      - alert: WeiqianMemoryLow
        expr: weiqian_memory_free_bytes < weiqian_memory_size_bytes / 10
        for: 2m
        labels: { severity: warning }
        annotations: { summary: "{{ $labels.instance }} is nearly out of memory" }

      - alert: WeiqianBackupFailed
        expr: weiqian_backup_failed == 1
        labels: { severity: warning }
        annotations: { summary: "The latest backup failed, says {{ $labels.instance }}; run weiqian-server doctor" }

      # With no interval it allows a week, once there has been a backup. The wait is for a first one to finish.
      - alert: WeiqianBackupOld
        expr: >-
          time() - weiqian_backup_last_success_timestamp_seconds > 2 * (weiqian_backup_interval_seconds > 0)
          or (time() - (weiqian_backup_last_success_timestamp_seconds > 0) > 7 * 86400
          and weiqian_backup_interval_seconds == 0)
        for: 15m
        labels: { severity: warning }
        annotations: { summary: "There is no recent backup, says {{ $labels.instance }}" }
