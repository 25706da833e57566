#!/usr/bin/env bash
# Runs JUnit's console launcher, with the engines for JUnit 5 and for older tests.
set -e
jars=$(printf '%s:' /usr/share/java/{junit4,hamcrest,apiguardian-api,picocli,univocity-parsers}.jar \
    /usr/share/java/opentest4j{,-reporting-events,-reporting-schema}.jar /usr/share/java/junit-vintage-engine.jar \
    /usr/share/java/junit-jupiter-{api,engine,params}.jar /usr/share/java/junit-platform-{commons,console,engine,launcher,reporting}.jar)
javac -J-XX:TieredStopAtLevel=1 -cp "$jars" -d classes P.java tests/*.java
java -XX:TieredStopAtLevel=1 -cp "$jars" org.junit.platform.console.ConsoleLauncher \
    --class-path classes --scan-class-path --include-classname '.*' --reports-dir reports >/dev/null 2>&1 || true
python3 "$1/verdicts.py" reports/*.xml >verdicts.txt
