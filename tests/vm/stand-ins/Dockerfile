# Stand-ins for the official images, with the same users, paths and commands, as far as the compose files rely on them.

FROM debian:bookworm-slim AS postgres
RUN useradd --system --uid 999 --user-group --home-dir /var/lib/postgresql postgres \
    && mkdir /etc/postgresql-common && echo 'create_main_cluster = false' >/etc/postgresql-common/createcluster.conf \
    && apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends postgresql-15 \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt /usr/lib/*/libLLVM* /usr/lib/*/libz3* /usr/lib/postgresql/15/lib/llvmjit*
COPY docker-entrypoint.sh /usr/local/bin/
ENV PATH=/usr/local/bin:/usr/sbin:/usr/bin:/usr/lib/postgresql/15/bin PGDATA=/var/lib/postgresql/data LANG=C.UTF-8
VOLUME /var/lib/postgresql/data
STOPSIGNAL SIGINT

FROM debian:bookworm-slim AS caddy
RUN apt-get update -qq && apt-get install -qq --no-install-recommends caddy && rm -rf /var/lib/apt/lists/* /var/cache/apt
ENV XDG_CONFIG_HOME=/config XDG_DATA_HOME=/data
CMD ["caddy", "run", "--config", "/etc/caddy/Caddyfile", "--adapter", "caddyfile"]

FROM debian:bookworm-slim AS haproxy
RUN apt-get update -qq && apt-get install -qq --no-install-recommends haproxy && rm -rf /var/lib/apt/lists/* /var/cache/apt \
    && usermod --uid 99 haproxy
USER haproxy
STOPSIGNAL SIGUSR1
CMD ["haproxy", "-W", "-db", "-f", "/usr/local/etc/haproxy/haproxy.cfg"]
