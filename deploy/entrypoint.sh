#!/bin/sh
# The image's `winnow`. It has the launcher's JVM flags, and a heap that fits the container.
# Java takes this process's place, so it gets SIGTERM and lets calls in flight finish.
case ${JAVA_OPTS:-} in
  *Use*GC*) collector= ;;
  *) collector=-XX:+UseSerialGC ;;
esac
case ${1:-} in
  worker) compiler="-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.02" ;;
  report | export) compiler= ;;
  *) compiler=-XX:TieredStopAtLevel=1 ;;
esac
# shellcheck disable=SC2086 # JAVA_OPTS holds several words.
exec java $compiler -XX:+ExitOnOutOfMemoryError -XX:MaxRAMPercentage=60 $collector \
  -Xlog:disable -Xlog:all=error:stderr ${JAVA_OPTS:-} -jar /opt/winnow/winnow.jar "$@"
