# `docker compose up` serves http://localhost:8080 from PostgreSQL. `--profile https` adds Caddy, and
# `--profile monitoring` adds Prometheus and Grafana. .env.example lists the variables. It needs Compose 2.24 or later.

services:
  server:
    # The loaded image if there is one, or else a build of this folder.
    image: &image weiqian:1.1.0
    pull_policy: never
    build:
      context: .
      args: [JOBS]
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
      backup-folder:
        condition: service_completed_successfully
    ports:
      # With a DOMAIN, nobody is to go round Caddy.
      - "${PUBLISH:-${DOMAIN:+127.0.0.1:}8080}:${WEIQIAN_PORT:-8080}"
      # The console. While it is off, Docker picks any free port, so that none can clash.
      - "127.0.0.1:${WEIQIAN_ADMIN_PORT:-}:${WEIQIAN_ADMIN_PORT:-8081}"
    env_file: [{ path: .env, required: false }]
    # These would beat env_file, so each gives way by name.
    environment:
      WEIQIAN_BIND: "${WEIQIAN_BIND:-::}"
      WEIQIAN_ADMIN_BIND: "${WEIQIAN_ADMIN_BIND:-::}"
      WEIQIAN_DATABASE: ${WEIQIAN_DATABASE:-postgresql://weiqian@postgres:5432/weiqian}
      WEIQIAN_DATABASE_PASSWORD_FILE: ${WEIQIAN_DATABASE_PASSWORD_FILE:-/run/database/password}
      WEIQIAN_METRICS_PORT: ${WEIQIAN_METRICS_PORT:-9100}
      WEIQIAN_PLAYERS_URL: ${WEIQIAN_PLAYERS_URL:-${DOMAIN:+https://${DOMAIN:-}}}
      WEIQIAN_RULESETS: ${WEIQIAN_RULESETS:-/etc/weiqian/rulesets}
      WEIQIAN_BACKUP_DIR: ${WEIQIAN_BACKUP_DIR:-/var/backups/weiqian}
      WEIQIAN_BACKUP_INTERVAL: ${WEIQIAN_BACKUP_INTERVAL:-24h}
      # Caddy alone. Whoever comes through the published port may seem to be at this network's gateway.
      WEIQIAN_TRUSTED_PROXY: ${WEIQIAN_TRUSTED_PROXY:-${NETWORK:-172.29.80}.250,${NETWORK6:-fd57:5100:80}::250}
    volumes:
      - server:/var/lib/weiqian
      - password:/run/database:ro
      - ./rulesets:/etc/weiqian/rulesets:ro
      # A folder and not a volume, so that `down --volumes` leaves it.
      - &backups ${BACKUPS:-./backups}:/var/backups/weiqian
    mem_limit: ${SERVER_MEMORY:-256m}
    ulimits:
      nofile: { soft: 65536, hard: 65536 }
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &bounded-log
      driver: local

  # Runs for a moment before the server, which is not root, to give it the folder and any backup that was copied there.
  backup-folder:
    image: *image
    pull_policy: never
    user: root
    entrypoint: [find, /var/backups/weiqian, -maxdepth, "1", "(", -name, weiqian, -o, -name, "*.dump", ")",
                 -exec, chown, --no-dereference, "10001:10001", "{}", +]
    volumes: [*backups]
    healthcheck: { disable: true }
    mem_limit: 16m
    network_mode: none
    read_only: true
    tmpfs: [/var/lib/weiqian]
    cap_drop: [ALL]
    cap_add: [CHOWN, DAC_READ_SEARCH]
    logging: *bounded-log

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    entrypoint: [sh, /with-password, /run/given-password, /run/database/password, docker-entrypoint.sh]
    command: [postgres]
    environment:
      POSTGRES_USER: weiqian
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
      - password:/run/database
      - ./deploy/postgres/with-password:/with-password:ro
      - ${POSTGRES_PASSWORD_FILE:-/dev/null}:/run/given-password:ro
    healthcheck:
      # Over TCP, since the socket already answers while a first start is still setting up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, weiqian]
      interval: 10s
      start_period: 2m
    mem_limit: ${POSTGRES_MEMORY:-256m}
    shm_size: 256m
    logging: *bounded-log

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    command: [caddy, run, --adapter, caddyfile, --config, "/etc/caddy/Caddyfile${CONSOLE_DOMAIN:+.console}"]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      SERVER_ADDRESS: server:${WEIQIAN_PORT:-8080}
      CONSOLE_DOMAIN: ${CONSOLE_DOMAIN:-}
      CONSOLE_ADDRESS: server:${WEIQIAN_ADMIN_PORT:-8081}
    volumes:
      - ./deploy/caddy:/etc/caddy:ro
      - caddy:/data
    networks:
      default:
        ipv4_address: ${NETWORK:-172.29.80}.250
        ipv6_address: ${NETWORK6:-fd57:5100:80}::250
    mem_limit: ${PROXY_MEMORY:-256m}
    ulimits:
      nofile: { soft: 131072, hard: 131072 }
    logging: *bounded-log

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - ./deploy/prometheus/targets.yml:/etc/prometheus/targets.yml:ro
      - prometheus:/prometheus
    mem_limit: ${PROMETHEUS_MEMORY:-128m}
    logging: *bounded-log

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:11.6.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    # Anyone on this host may look, and nobody can log in, so there is no default password to forget.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/weiqian.json
    volumes:
      - ./deploy/grafana/datasource.yml:/etc/grafana/provisioning/datasources/weiqian.yml:ro
      - ./deploy/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/weiqian.yml:ro
      - ./deploy/grafana/weiqian.json:/etc/grafana/dashboards/weiqian.json:ro
    mem_limit: ${GRAFANA_MEMORY:-192m}
    logging: *bounded-log

networks:
  default:
    # Without this, Docker relays IPv6 visitors from the network's gateway, and they all share that address's limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: ${NETWORK:-172.29.80}.0/24
        - subnet: ${NETWORK6:-fd57:5100:80}::/64

volumes:
  caddy:
  password:
  postgres:
  prometheus:
  server:
