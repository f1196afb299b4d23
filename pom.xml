<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.larch</groupId>
  <artifactId>larch-parent</artifactId>
  <version>1.1.0</version>
  <packaging>pom</packaging>

  <name>Larch</name>
  <description>An embeddable tree memory for long-dialogue agents.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>support/bom</module>
    <module>tree</module>
    <module>persistence</module>
    <module>engine</module>
    <module>support/testing</module>
    <module>integrations/onnx</module>
    <module>integrations/adapters</module>
    <module>integrations/openai</module>
    <module>integrations/postgres</module>
    <module>integrations/langchain4j</module>
    <module>integrations/spring-ai</module>
    <module>integrations/importers</module>
    <module>integrations/server</module>
    <module>cli</module>
    <module>bench</module>
    <module>examples</module>
    <module>support/checks</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>

    <jackson.version>2.21.4</jackson.version>
    <junit.version>5.14.4</junit.version>
    <langchain4j.version>1.24.0</langchain4j.version>
    <lucene.version>9.12.3</lucene.version>
    <slf4j.version>2.0.17</slf4j.version>
    <spring-ai.version>2.0.2</spring-ai.version>
    <spring-boot.version>4.1.3</spring-boot.version>

    <chronicle.flags>--add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.reflect=ALL-UNNAMED --add-exports=java.base/sun.nio.ch=ALL-UNNAMED --add-exports=java.base/jdk.internal.ref=ALL-UNNAMED --add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</chronicle.flags>
    <!-- Flags that only newer JDKs accept; see the jdk-24 profile. -->
    <jdk.flags/>
    <!-- Tests are short, so the optimizing compiler costs more than it saves. The Vector API kernel needs it. -->
    <test.flags>-XX:TieredStopAtLevel=1</test.flags>
    <!-- Tests with this tag, and Error Prone's warnings, would double a build's time; see the thorough profile. -->
    <excludedGroups>slow</excludedGroups>
    <errorprone.level>-XepDisableAllWarnings</errorprone.level>
    <errorprone.flags>-Xplugin:ErrorProne ${errorprone.level} -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone.flags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>${junit.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>it.unimi.dsi</groupId>
        <artifactId>fastutil-core</artifactId>
        <version>8.5.18</version>
      </dependency>
      <dependency>
        <groupId>net.jqwik</groupId>
        <artifactId>jqwik</artifactId>
        <version>1.9.3</version>
      </dependency>
      <dependency>
        <groupId>com.tngtech.archunit</groupId>
        <artifactId>archunit</artifactId>
        <version>1.5.1</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <argLine>${chronicle.flags} ${jdk.flags} --add-modules=jdk.incubator.vector -XX:+UseSerialGC ${test.flags}</argLine>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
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
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <id>no-dependency-calls-home</id>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>[17,)</version>
                </requireJavaVersion>
                <bannedDependencies>
                  <message>DJL and Chronicle's analytics contact hosts that the user did not configure.</message>
                  <excludes>
                    <exclude>ai.djl*</exclude>
                    <exclude>net.openhft:chronicle-analytics</exclude>
                  </excludes>
                </bannedDependencies>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>jdk-24</id>
      <activation>
        <jdk>[24,)</jdk>
      </activation>
      <properties>
        <jdk.flags>--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow</jdk.flags>
      </properties>
    </profile>

    <!-- Source and Javadoc jars, which would add a minute to every build. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <excludePackageNames>dev.larch.internal:dev.larch.internal.*:dev.larch.cli:dev.larch.cli.*:dev.larch.bench:dev.larch.bench.*</excludePackageNames>
              <doclint>all,-missing</doclint>
              <detectJavaApiLink>false</detectJavaApiLink>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Mutation testing; CONTRIBUTING.md has the commands. -->
    <profile>
      <id>mutation</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <configuration>
              <parseSurefireArgLine>false</parseSurefireArgLine>
              <argLine>${chronicle.flags} ${jdk.flags} --add-modules=jdk.incubator.vector -XX:+UseSerialGC -Xmx512m ${test.flags}</argLine>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Lucene 10 cannot be compiled against on 17. -->
    <profile>
      <id>peers</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <modules>
        <module>bench/peers</module>
      </modules>
    </profile>

    <!-- The formatter and the static checks. The launchers build with -Dquick, which leaves them out. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java>
                <includes>
                  <include>src/*/java*/**/*.java</include>
                </includes>
                <palantirJavaFormat>
                  <version>2.103.0</version>
                </palantirJavaFormat>
              </java>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs>
                <arg>-Werror</arg>
                <arg>-Xlint:rawtypes,unchecked,deprecation</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.flags} -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- What CI adds: the slow tests, Error Prone's warnings as errors, and Error Prone on the tests. -->
    <profile>
      <id>thorough</id>
      <activation>
        <property>
          <name>thorough</name>
        </property>
      </activation>
      <properties>
        <excludedGroups/>
        <errorprone.level/>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.flags} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
