# For `promtool test rules`: every alert fires on a server in trouble, and none on a healthy one.
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="weiqian", instance="good"}', values: 1+0x30 }
      - { series: 'weiqian_ready{instance="good"}', values: 1+0x28 0 0 }
      - { series: 'weiqian_database_up{instance="good"}', values: 1+0x30 }
      - { series: 'weiqian_spool_entries{instance="good"}', values: 2+0x27 500 500 500 }
      - { series: 'weiqian_spool_rejected{instance="good"}', values: 0+0x30 }
      - { series: 'weiqian_store_failures_total{instance="good"}', values: 0+0x28 3 3 }
      - { series: 'weiqian_store_latency_seconds_bucket{instance="good", le="0.01"}', values: 0+100x30 }
      - { series: 'weiqian_store_latency_seconds_bucket{instance="good", le="+Inf"}', values: 0+100x30 }
      - { series: 'weiqian_loop_lag_seconds_bucket{instance="good", le="0.01"}', values: 0+600x30 }
      - { series: 'weiqian_loop_lag_seconds_bucket{instance="good", le="+Inf"}', values: 0+600x30 }
      - { series: 'weiqian_set_aside_tables{instance="good"}', values: 0+0x30 }
      - { series: 'weiqian_config_last_reload_successful{instance="good"}', values: 1+0x30 }
      - { series: 'weiqian_connections{instance="good"}', values: 700+0x30 }
      - { series: 'weiqian_max_connections{instance="good"}', values: 1000+0x30 }
      - { series: 'weiqian_limits_reached_total{instance="good", limit="guest-rate"}', values: 0+5x30 }
      - { series: 'weiqian_limits_reached_total{instance="good", limit="ping-timeout"}', values: 0+30x30 }
      - { series: 'weiqian_disk_free_bytes{instance="good", folder="data"}', values: 5e9+0x30 }
      - { series: 'weiqian_disk_size_bytes{instance="good", folder="data"}', values: 1e12+0x30 }
      - { series: 'weiqian_memory_free_bytes{instance="good"}', values: 2e8+0x30 }
      - { series: 'weiqian_memory_size_bytes{instance="good"}', values: 1e9+0x30 }
      - { series: 'weiqian_backup_failed{instance="good"}', values: 0+0x30 }
      - { series: 'weiqian_backup_interval_seconds{instance="good"}', values: 120+0x30 }
      - { series: 'weiqian_backup_last_success_timestamp_seconds{instance="good"}', values: 0+60x30 }

      - { series: 'up{job="weiqian", instance="bad"}', values: 0+0x30 }
      - { series: 'weiqian_ready{instance="bad"}', values: 0+0x30 }
      - { series: 'weiqian_database_up{instance="bad"}', values: 0+0x30 }
      - { series: 'weiqian_spool_entries{instance="bad"}', values: 0+20x30 }
      - { series: 'weiqian_spool_rejected{instance="bad"}', values: 1+0x30 }
      - { series: 'weiqian_store_failures_total{instance="bad"}', values: 0+1x30 }
      - { series: 'weiqian_store_latency_seconds_bucket{instance="bad", le="0.5"}', values: 0+90x30 }
      - { series: 'weiqian_store_latency_seconds_bucket{instance="bad", le="1"}', values: 0+100x30 }
      - { series: 'weiqian_store_latency_seconds_bucket{instance="bad", le="+Inf"}', values: 0+100x30 }
      - { series: 'weiqian_loop_lag_seconds_bucket{instance="bad", le="0.1"}', values: 0+500x30 }
      - { series: 'weiqian_loop_lag_seconds_bucket{instance="bad", le="1"}', values: 0+600x30 }
      - { series: 'weiqian_loop_lag_seconds_bucket{instance="bad", le="+Inf"}', values: 0+600x30 }
      - { series: 'weiqian_webhook_longest_wait_seconds{instance="bad"}', values: 0+60x30 }
      - { series: 'weiqian_set_aside_tables{instance="bad"}', values: 1+0x30 }
      - { series: 'weiqian_config_last_reload_successful{instance="bad"}', values: 0+0x30 }
      - { series: 'weiqian_connections{instance="bad"}', values: 900+0x30 }
      - { series: 'weiqian_max_connections{instance="bad"}', values: 1000+0x30 }
      - { series: 'weiqian_limits_reached_total{instance="bad", limit="guest-rate"}', values: 0+300x30 }
      - { series: 'weiqian_disk_free_bytes{instance="bad", folder="data"}', values: 1e9+0x30 }
      - { series: 'weiqian_disk_size_bytes{instance="bad", folder="data"}', values: 2e10+0x30 }
      - { series: 'weiqian_memory_free_bytes{instance="bad"}', values: 5e7+0x30 }
      - { series: 'weiqian_memory_size_bytes{instance="bad"}', values: 1e9+0x30 }
      - { series: 'weiqian_backup_failed{instance="bad"}', values: 1+0x30 }
      - { series: 'weiqian_backup_interval_seconds{instance="bad"}', values: 120+0x30 }
      - { series: 'weiqian_backup_last_success_timestamp_seconds{instance="bad"}', values: 0+0x30 }

    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{instance="bad"}', value: 17 }

  - name: A hall that is turned away raises the alert within a minute
    interval: 15s
    input_series:
      - { series: 'weiqian_limits_reached_total{limit="max-connections"}', values: 0+0x20 10+10x8 }
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 5m
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 6m
        exp_samples: [{ labels: "{}", value: 1 }]

  - name: With no interval, a backup is old after a week, and an installation that takes none is left alone
    interval: 5m
    input_series:
      - { series: 'weiqian_backup_interval_seconds{instance="by hand"}', values: 0+0x2030 }
      - { series: 'weiqian_backup_last_success_timestamp_seconds{instance="by hand"}', values: 1+0x2030 }
      - { series: 'weiqian_backup_interval_seconds{instance="never"}', values: 0+0x2030 }
      - { series: 'weiqian_backup_last_success_timestamp_seconds{instance="never"}', values: 0+0x2030 }
    promql_expr_test:
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 6d
      - expr: count by (instance) (ALERTS{alertstate="firing"})
        eval_time: 7d1h
        exp_samples: [{ labels: '{instance="by hand"}', value: 1 }]
