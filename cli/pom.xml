<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.larch</groupId>
    <artifactId>larch-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>larch-cli</artifactId>
  <description>The command line, importers, HTTP server and MCP server.</description>

  <dependencies>
    <dependency>
      <groupId>dev.larch</groupId>
      <artifactId>larch-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.larch</groupId>
      <artifactId>larch-onnx</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
