<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>winnow</groupId>
    <artifactId>winnow</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>winnow-starter</artifactId>
  <description>The client library for services that start collections.</description>

  <dependencies>
    <dependency>
      <groupId>winnow</groupId>
      <artifactId>winnow-workflows</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
