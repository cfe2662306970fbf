# From the repository's root: docker build -f deploy/Dockerfile -t winnow .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick package

FROM eclipse-temurin:17-jre
RUN useradd --system --uid 10001 --home-dir /var/lib/winnow --create-home winnow
COPY --from=build /src/worker/target/winnow.jar /opt/winnow/winnow.jar
COPY --chmod=755 deploy/entrypoint.sh /usr/local/bin/winnow
USER 10001
WORKDIR /var/lib/winnow
ENV WINNOW_CONFIG=/etc/winnow/winnow.yaml
# The worker refuses a SQLite ledger on this file system, which goes when the container goes.
ENV WINNOW_CONTAINER_ROOT=/
# No shell stays between the container and Java, so SIGTERM reaches the worker.
ENTRYPOINT ["winnow"]
CMD ["worker"]
