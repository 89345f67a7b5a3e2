# Three nodes on one PostgreSQL, behind HAProxy. Run `docker compose up` in this folder; see docs/operators/cluster.md.

x-node: &node
  image: weiqian:1.1.0
  pull_policy: never
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
    backup-folder:
      condition: service_completed_successfully
  env_file: [{ path: .env, required: false }]
  volumes:
    - password:/run/database:ro
    - ./rulesets:/etc/weiqian/rulesets:ro
    - &backups ${BACKUPS:-./backups}:/var/backups/weiqian
  mem_limit: ${SERVER_MEMORY:-144m}
  ulimits:
    nofile: { soft: 65536, hard: 65536 }
  healthcheck:
    # Ready, and not just alive, so that a rolling upgrade can wait for each node.
    test: [CMD, weiqian-server, healthcheck, --ready]
    interval: 10s
    start_period: 40s
  read_only: true
  # A member keeps nothing of its own.
  tmpfs: [/tmp, "/var/lib/weiqian:uid=10001,gid=10001"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local }

# These would beat env_file, so each gives way by name.
x-settings: &settings
  WEIQIAN_BIND: "${WEIQIAN_BIND:-::}"
  WEIQIAN_ADMIN_BIND: "${WEIQIAN_ADMIN_BIND:-::}"
  WEIQIAN_DATABASE: ${WEIQIAN_DATABASE:-postgresql://weiqian@postgres:5432/weiqian}
  WEIQIAN_DATABASE_PASSWORD_FILE: ${WEIQIAN_DATABASE_PASSWORD_FILE:-/run/database/password}
  WEIQIAN_METRICS_PORT: ${WEIQIAN_METRICS_PORT:-9100}
  WEIQIAN_RULESETS: ${WEIQIAN_RULESETS:-/etc/weiqian/rulesets}
  WEIQIAN_BACKUP_DIR: ${WEIQIAN_BACKUP_DIR:-/var/backups/weiqian}
  WEIQIAN_BACKUP_INTERVAL: ${WEIQIAN_BACKUP_INTERVAL:-24h}
  WEIQIAN_TRUSTED_PROXY: ${WEIQIAN_TRUSTED_PROXY:-${NETWORK:-172.29.81}.250,${NETWORK6:-fd57:5100:81}::250}

services:
  haproxy:
    image: haproxy:lts
    restart: unless-stopped
    # To read a private key. It serves as RUN_AS.
    user: root
    ports:
      - "${PUBLISH:-8080}:8080"
      # The console. While it is off, Docker picks any free port, so that none can clash.
      - "${CONSOLE_PUBLISH:-127.0.0.1:${WEIQIAN_ADMIN_PORT:-}}:8081"
    environment:
      RUN_AS: haproxy
      CERTIFICATE: ${CERTIFICATE_FILE:+/run/certificate.pem}
      PUBLIC_ADDRESS: ":::8080"
      NODE1_ADDRESS: node1:${WEIQIAN_PORT:-8080}
      NODE2_ADDRESS: node2:${WEIQIAN_PORT:-8080}
      NODE3_ADDRESS: node3:${WEIQIAN_PORT:-8080}
      CONSOLE_ADDRESS: ":::8081"
      NODES_ADMIN_PORT: ${WEIQIAN_ADMIN_PORT:-}
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
      - ${CERTIFICATE_FILE:-/dev/null}:/run/certificate.pem:ro
    mem_limit: ${PROXY_MEMORY:-128m}
    networks:
      default:
        ipv4_address: ${NETWORK:-172.29.81}.250
        ipv6_address: ${NETWORK6:-fd57:5100:81}::250
    ulimits:
      # HAProxy sizes itself from this, at two descriptors a player.
      nofile: { soft: 320000, hard: 320000 }
    logging: { driver: local }

  node1:
    <<: *node
    # For all three, unless the image has been loaded.
    build:
      context: ../..
      args: [JOBS]
    environment:
      <<: *settings
      WEIQIAN_PUBLIC_URL: ${PUBLIC_URL:-ws://localhost:8080}/node1/ws

  node2:
    <<: *node
    environment:
      <<: *settings
      WEIQIAN_PUBLIC_URL: ${PUBLIC_URL:-ws://localhost:8080}/node2/ws

  node3:
    <<: *node
    environment:
      <<: *settings
      WEIQIAN_PUBLIC_URL: ${PUBLIC_URL:-ws://localhost:8080}/node3/ws

  backup-folder:
    extends: { file: ../../docker-compose.yml, service: backup-folder }
    volumes: [*backups]

  postgres:
    extends: { file: ../../docker-compose.yml, service: postgres }

  prometheus:
    extends: { file: ../../docker-compose.yml, service: prometheus }
    profiles: [monitoring]
    volumes: ["./targets.yml:/etc/prometheus/targets.yml:ro"]

  grafana:
    extends: { file: ../../docker-compose.yml, service: grafana }
    profiles: [monitoring]

networks:
  default:
    # Without this, Docker relays IPv6 visitors from the network's gateway, and they all share that address's limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: ${NETWORK:-172.29.81}.0/24
        - subnet: ${NETWORK6:-fd57:5100:81}::/64

volumes:
  password:
  postgres:
  prometheus:
