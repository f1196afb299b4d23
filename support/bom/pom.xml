<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent, whose versions of other libraries would come along with an import. -->
  <groupId>dev.larch</groupId>
  <artifactId>larch-bom</artifactId>
  <version>1.0.0</version>
  <packaging>pom</packaging>

  <description>The versions of Larch's artifacts.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-engine</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-tree</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-persistence</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-onnx</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-importers</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-server</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-openai</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-langchain4j</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-spring-ai</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.larch</groupId>
        <artifactId>larch-postgres</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.3</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
