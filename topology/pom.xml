<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>byline</groupId>
    <artifactId>byline-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>byline-topology</artifactId>
  <description>Block state, commit windows, the Streams topology and replay</description>

  <dependencies>
    <dependency>
      <groupId>byline</groupId>
      <artifactId>byline-serdes</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>byline</groupId>
      <artifactId>byline-sinks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>33.8.0-jre</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
      <version>${kafka.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams-test-utils</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
