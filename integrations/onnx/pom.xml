<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.larch</groupId>
    <artifactId>larch-parent</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>larch-onnx</artifactId>
  <description>The default embedder, in process on ONNX Runtime.</description>

  <dependencies>
    <dependency>
      <groupId>dev.larch</groupId>
      <artifactId>larch-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
