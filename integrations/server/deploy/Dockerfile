# Larch's server. From the repository's root: docker build -f integrations/server/deploy/Dockerfile -t larch .
# Untested: it has not been built or run. See docs/deploy.md.
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -pl cli -am package && mv cli/target/larch-*-bin/larch-* /opt/larch

# A JDK and not a JRE, since Chronicle compiles a class at start-up; glibc, for ONNX Runtime.
FROM eclipse-temurin:17-jdk-noble
COPY --from=build /opt/larch /opt/larch
# The first run records the classes that it loads, beside the jars, which the server's user cannot write to.
RUN /opt/larch/bin/larch --version \
    && useradd --uid 10001 --home-dir /data larch \
    && install -d -o larch -m 0700 /data
USER 10001
ENV PATH=/opt/larch/bin:$PATH LARCH_STORE=/data/store JAVA_OPTS=-XX:MaxRAMPercentage=50
VOLUME /data
EXPOSE 5272
ENTRYPOINT ["larch"]
CMD ["serve", "--host", "0.0.0.0", "--log-requests"]
