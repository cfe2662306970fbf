<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>winnow</groupId>
    <artifactId>winnow</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>winnow-workflows</artifactId>
  <description>The deterministic workflows, their interfaces and their records.</description>

  <dependencies>
    <dependency>
      <groupId>io.temporal</groupId>
      <artifactId>temporal-sdk</artifactId>
    </dependency>
  </dependencies>
</project>
