FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked && mkdir /data

# The C library, CA certificates for the stores' TLS, and no shell.
FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /source/target/release/checkmate /usr/local/bin/checkmate
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# Where `--store sqlite://checkmate.db` puts its file.
WORKDIR /data
ENV CHECKMATE_LISTEN=0.0.0.0:8080
EXPOSE 8080
ENTRYPOINT ["/usr/local/bin/checkmate"]
CMD ["serve"]
