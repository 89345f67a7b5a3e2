# The Debian release that the programs are built for. scripts/release changes it only to make a package.
ARG DEBIAN=bookworm

FROM debian:$DEBIAN-slim AS build
WORKDIR /src
COPY scripts/setup scripts/
COPY scripts/packages/build scripts/packages/package scripts/packages/
RUN scripts/setup build package

COPY . .
# How many compilers run at once. By default, as many as fit in memory.
ARG JOBS
# scripts/release sets this, for a server that is a little quicker and takes twice as long to build.
ARG PGO
RUN --mount=type=cache,target=/root/.cache/ccache \
    if [ "$PGO" ]; then scripts/build-pgo build/release; \
    else cmake --preset release -DBUILD_TESTING=OFF && cmake --build --preset release --parallel "$(scripts/jobs)"; fi \
    && cpack --config build/release/CPackConfig.cmake -B build/release \
    && install -D --strip --target-directory /out/bin build/release/bin/weiqian-server build/release/bin/weiqian

# The programs themselves say which libraries they need, so that no list here can go stale.
WORKDIR /out
RUN mkdir debian && touch debian/control && dpkg-shlibdeps -O bin/* >substitutions \
    && sed -n 's/^shlibs:Depends=//p' substitutions >libraries

FROM scratch AS package
COPY --from=build /src/build/release/*.deb /

FROM debian:$DEBIAN-slim
COPY --from=build /out/libraries /usr/local/share/weiqian/libraries
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get satisfy -qq --no-install-recommends \
       ca-certificates postgresql-client "$(cat /usr/local/share/weiqian/libraries)" \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --uid 10001 --user-group --home-dir /var/lib/weiqian --shell /usr/sbin/nologin weiqian \
    && install -d --owner weiqian --group weiqian --mode 700 /var/lib/weiqian
COPY --from=build /out/bin/ /usr/local/bin/

USER 10001:10001
ENV LANG=C.UTF-8 WEIQIAN_BIND=0.0.0.0 WEIQIAN_DATA_DIR=/var/lib/weiqian
VOLUME /var/lib/weiqian
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=40s CMD ["weiqian-server", "healthcheck"]
ENTRYPOINT ["weiqian-server"]
