# Build from the repository's root: docker build -f docker/Dockerfile -t byline .
FROM maven:3.10-eclipse-temurin-25 AS build
COPY . /src
WORKDIR /src
RUN mvn -B -q -Dmaven.test.skip=true package
RUN mkdir -p /opt/byline && tar -xzf cli/target/byline-*.tar.gz -C /opt/byline --strip-components=1

FROM eclipse-temurin:25-jre
COPY --from=build /opt/byline /opt/byline
RUN /opt/byline/bin/byline warm-up
RUN install -d -o 10001 -g 0 -m 0770 /var/lib/byline
ENV BYLINE_STATE_DIR=/var/lib/byline/state
ENV PATH=/opt/byline/bin:$PATH
USER 10001
WORKDIR /var/lib/byline
VOLUME /var/lib/byline
ENTRYPOINT ["/opt/byline/bin/byline"]
CMD ["--help"]
