<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>consumer</groupId>
    <artifactId>consumer</artifactId>
    <version>1</version>
  </parent>

  <artifactId>plain</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.larch</groupId>
      <artifactId>larch-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.larch</groupId>
      <artifactId>larch-onnx</artifactId>
    </dependency>
  </dependencies>
</project>
