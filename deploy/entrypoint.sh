#!/bin/sh
# The image's `winnow`. It has the launcher's JVM flags, and a heap that fits the container.
# Java takes this process's place, so it gets SIGTERM and lets calls in flight finish.
case ${JAVA_OPTS:-} in
  *Use*GC*) collector= ;;
  *) collector=-XX:+UseSerialGC ;;
esac
case $* in
  worker*) flags="-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.02 -XX:-SuppressFatalErrorMessage -XX:ErrorFile=/dev/null" ;;
  export* | report*json* | report*csv*) flags= ;;
  *) flags=-XX:TieredStopAtLevel=1 ;;
esac
# Out of memory exits with 1. ExitOnOutOfMemoryError would exit with 3, which means "needs attention".
memory="-XX:MaxRAMPercentage=60 -XX:+CrashOnOutOfMemoryError -XX:-CreateCoredumpOnCrash -XX:+SuppressFatalErrorMessage"
# shellcheck disable=SC2086 # JAVA_OPTS holds several words.
exec java $memory $flags $collector -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=error:stderr \
  ${JAVA_OPTS:-} -cp "/opt/winnow/winnow.jar${WINNOW_CLASSPATH:+:$WINNOW_CLASSPATH}" winnow.cli.Winnow "$@"
