#!/usr/bin/env bash
# Runs the suite class with JUnitCore.
set -e
jars=/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar
javac -J-XX:TieredStopAtLevel=1 -cp "$jars" -d classes P.java tests/*.java "$1/Verdicts.java"
java -XX:TieredStopAtLevel=1 -cp "classes:$jars" Verdicts AllTests >/dev/null 2>&1
