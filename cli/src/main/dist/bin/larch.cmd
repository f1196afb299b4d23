@echo off
rem Runs Larch on the JDK in JAVA_HOME or on the PATH. JAVA_OPTS adds JVM options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC -Dfile.encoding=UTF-8 %JAVA_OPTS% -jar "%~dp0..\lib\larch-cli.jar" %*
exit /b %ERRORLEVEL%
