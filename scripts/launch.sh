# shellcheck shell=sh
# Sourced by the launchers of a checkout and of a release, which set $root.
# shellcheck source=scripts/tools.sh
. "${root:?}/scripts/tools.sh"
# The JVM decodes file names by the locale, and the C locale has only ASCII.
export LC_ALL=C.UTF-8
export MIRACLE_PLAN="${MIRACLE_PLAN:-$root/scripts/nightly.yaml}"

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
main=dev.miracle.fuzz.cli.Main
# The JVM's own log would go to standard output, among the results.
always="-Xlog:disable -XX:+UseSerialGC -XX:+UseTransparentHugePages -XX:-UsePerfData"
# The optimizing JIT compiler does not pay for itself: a command is short, or waits for others.
# The quick one pays after few calls.
quick="-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.25"
# Even that takes a third of a replay, unless it inlines and optimizes less.
replaying="$quick -XX:C1MaxInlineSize=20 -XX:C1MaxInlineLevel=2"
replaying="$replaying -XX:-RangeCheckElimination -XX:-UseLoopInvariantCodeMotion"

fail() { echo "miracle: $*" >&2; exit 3; }

# launch FOLDER ARGUMENT...: the folder has lib/ with the jars, and perhaps a class archive.
launch() {
  folder=$1
  shift
  command -v "$java" >/dev/null || fail "$java is missing; install Java 17 or later, or set JAVA_HOME"
  case ${1:-}/${2:-} in
    replay/*) compiler=$replaying ;;
    bench/bugs) compiler=$quick ;;
    bench/* | generate/* | minimize/*) compiler= ;;
    *) compiler=$quick ;;
  esac
  # Reports give commands that work as pasted.
  launcher=miracle
  command -v miracle >/dev/null || launcher=$(readlink -f "$0")
  # shellcheck disable=SC2086 # These hold lists of words.
  set -- $always $compiler -Dmiracle.replayOptions="$replaying" -Dmiracle.launcher="$launcher" \
    -cp "$folder/lib/*" $main "$@"
  [ ! -f "$folder/classes.jsa" ] || set -- -XX:SharedArchiveFile="$folder/classes.jsa" "$@"
  # A JVM that cannot start exits 1, which would mean that a failure was found.
  trial=$("$java" --dry-run "$@" 2>&1 </dev/null) ||
    fail "$java cannot start Miracle, which needs Java 17 or later:
$trial"
  exec "$java" "$@"
}
