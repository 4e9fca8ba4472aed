FROM rust:1.95-trixie AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked && scripts/notices >THIRD-PARTY-NOTICES && mkdir /data

# The C library, CA certificates for the stores' TLS, and no shell.
FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /source/target/release/checkmate /usr/local/bin/checkmate
COPY --from=build /source/LICENSE /source/THIRD-PARTY-NOTICES /usr/share/doc/checkmate/
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# The default store, the held counts, and the file of `--store sqlite://checkmate.db` are all here.
VOLUME /data
WORKDIR /data
ENV CHECKMATE_LISTEN=0.0.0.0:8080 XDG_DATA_HOME=/data XDG_CACHE_HOME=/data/cache
EXPOSE 8080
# The start period covers the wait for a database.
HEALTHCHECK --interval=10s --timeout=5s --start-period=80s CMD ["/usr/local/bin/checkmate", "health"]
ENTRYPOINT ["/usr/local/bin/checkmate"]
CMD ["serve"]
